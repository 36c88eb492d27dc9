package dev.lanner.operations;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import dev.lanner.core.wire.QueueProperties;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes JSON as maps, lists, strings, numbers and booleans. A {@code byte[]} is written as Base64. */
public final class Json {
    private Json() {}

    /** A class of its own, so that a command that prints no JSON does not load Jackson. */
    static final class Jackson {
        /** A body may be longer than Jackson's own limit on a string. Callers bound their input. */
        static final JsonFactory FACTORY = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                .build();

        static final JSON JR = JSON.builder(FACTORY)
                .register(new JacksonJrExtension() {
                    @Override
                    protected void register(ExtensionContext context) {
                        context.appendProvider(new JsonBody.Writer());
                    }
                })
                .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
                .disable(JSON.Feature.USE_DEFERRED_MAPS)
                .build();

        private Jackson() {}

        /** Jackson's words, without its notes on where the input came from and on its own switches. */
        static String reason(IOException failure) {
            String reason =
                    failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage();
            return String.valueOf(reason)
                    .replaceFirst(
                            "(?s)(: enable `| \\((start marker at|for \\w+ starting at|not recognized as one)).*", "");
        }
    }

    /** On one line. */
    public static String write(Object value) {
        try {
            return Jackson.JR.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** On one line, in UTF-8. The stream is neither flushed nor closed. */
    public static void write(Object value, OutputStream out) throws IOException {
        Jackson.JR.write(value, out);
    }

    /** Reads one object, in UTF-8 or UTF-16. Throws {@link ErrorCode#INVALID_ARGUMENT} for anything else. */
    public static Map<String, @Nullable Object> readObject(byte[] json) {
        try (JsonParser parser = Jackson.FACTORY.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw Fields.invalid("The JSON must be an object, in braces");
            }
            Map<String, @Nullable Object> object = Jackson.JR.mapFrom(parser);
            if (parser.nextToken() != null) {
                throw Fields.invalid("The JSON goes on after its object");
            }
            return object;
        } catch (IOException e) {
            throw Fields.invalid("This is not JSON: " + Jackson.reason(e));
        }
    }

    /** Null for no limit. */
    public static @Nullable Long limit(long value) {
        return value == QueueProperties.UNLIMITED ? null : value;
    }

    static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
