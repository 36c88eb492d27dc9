package dev.lanner.operations;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one JSON object after another. Jackson tells the encoding, and passes over a byte order mark and blank lines. */
final class JsonLines implements Closeable {
    private final JsonParser parser;
    private int line = 1;

    JsonLines(InputStream in) throws IOException {
        parser = Json.Jackson.FACTORY.createParser(in);
    }

    /** The line on which the last object began, or else the text that could not be read. */
    int line() {
        return line;
    }

    /** Null at the end. Throws {@link ErrorCode#INVALID_ARGUMENT} for anything but an object. */
    @Nullable
    Map<String, @Nullable Object> next() throws IOException {
        boolean begun = false;
        try {
            JsonToken token = parser.nextToken();
            if (token == null) {
                return null;
            }
            line = parser.currentTokenLocation().getLineNr();
            begun = true;
            if (token != JsonToken.START_OBJECT) {
                throw Fields.invalid("Each line must be one JSON object, such as {\"body\":\"two teas\"}"
                        + (token == JsonToken.START_ARRAY ? ", with no list around them" : ""));
            }
            return Json.Jackson.JR.mapFrom(parser);
        } catch (JsonProcessingException | CharConversionException e) {
            line = begun ? line : parser.currentLocation().getLineNr();
            String reason = Json.Jackson.reason(e);
            throw Fields.invalid(
                    reason.startsWith("Invalid UTF")
                            ? "It is not UTF-8. Save the file as UTF-8"
                            : "It is not JSON: " + reason);
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
