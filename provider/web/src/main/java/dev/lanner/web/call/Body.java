package dev.lanner.web.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.lanner.core.bytes.Digests;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Json;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Reads a request's body within bounds, and reserves the memory that it and its later forms will take. */
public final class Body {
    /** As an encoded message, in parts, and on its way to the journal. What was read is garbage by then. */
    private static final int RAW_COPIES = 3;

    /** Also as the parser's characters, and as a string. */
    private static final int JSON_COPIES = 8;

    private static final int BYTES_PER_JSON_TOKEN = 64;
    private static final int JSON_TOKENS_MAX = 200_000;
    private static final int JSON_DEPTH_MAX = 8;
    private static final int SMALL_BYTES_MAX = 8192;
    private static final int FIRST_CHUNK_BYTES = 4096;

    private static final Pattern BLANK = Pattern.compile("\\s*+(\\{\\s*+}|null)?\\s*+");

    private static final JsonFactory SCANNERS = new JsonFactory();

    private final HttpServletRequest request;
    private final LongConsumer reserve;
    private byte @Nullable [] digest;
    private int unreadBytesMax;

    Body(HttpServletRequest request, LongConsumer reserve) {
        this.request = request;
        this.reserve = reserve;
    }

    public byte[] raw(int bytesMax) {
        return read(bytesMax, RAW_COPIES);
    }

    public Map<String, @Nullable Object> json(int bytesMax) {
        byte[] bytes = read(bytesMax, JSON_COPIES);
        reserve.accept((long) countTokens(bytes) * BYTES_PER_JSON_TOKEN);
        return Json.readObject(bytes);
    }

    /** Takes nothing from the budget, which a stranger could otherwise fill. */
    public Map<String, @Nullable Object> jsonBeforeLogin() {
        return new Body(request, more -> {}).json(SMALL_BYTES_MAX);
    }

    /** Whether there is none, or only what clients send for none. */
    boolean isBlank() {
        if (request.getContentLengthLong() <= 0 && request.getHeader("Transfer-Encoding") == null) {
            return true;
        }
        return BLANK.matcher(new String(new Body(request, reserve).raw(SMALL_BYTES_MAX), UTF_8))
                .matches();
    }

    /** The SHA-256 of what has been read, which may be nothing. Only for a call with an idempotency key. */
    public byte[] digest() {
        return digest != null ? digest : Digests.sha256(new byte[0]);
    }

    /** Whether the reading has stopped part way, for lack of memory or because the body is too long. */
    boolean isPartlyRead() {
        return unreadBytesMax > 0;
    }

    /** Many clients read no answer until they have written all, and would see a broken pipe in place of the refusal. */
    void discardRest() {
        try {
            long unused = request.getInputStream().skip(unreadBytesMax);
        } catch (IOException gone) {
            // The refusal is written if it can be.
        }
    }

    private byte[] read(int bytesMax, int copies) {
        String encoding = request.getHeader("Content-Encoding");
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
                    ErrorCode.INVALID_ARGUMENT,
                    "The body has a Content-Encoding, so nothing was done. Send it without one.");
        }
        long length = request.getContentLengthLong();
        if (length > bytesMax) {
            throw tooLarge(Long.toString(length), bytesMax);
        }
        try {
            unreadBytesMax = bytesMax;
            byte[] bytes =
                    read(request.getInputStream(), length < 0 ? FIRST_CHUNK_BYTES : (int) length, bytesMax, copies);
            unreadBytesMax = 0;
            digest = request.getHeader(Call.IDEMPOTENCY_KEY) == null ? null : Digests.sha256(bytes);
            return bytes;
        } catch (IOException e) {
            unreadBytesMax = 0;
            throw new LannerException(
                    ErrorCode.MALFORMED, "The body did not arrive whole, so nothing was done: " + e.getMessage(), e);
        }
    }

    /** A body of unknown length takes twice the room each time that it goes on. */
    private byte[] read(InputStream in, int expected, int bytesMax, int copies) throws IOException {
        byte[] buffer = {};
        int filled = 0;
        int next = -1;
        int size = Math.min(expected, bytesMax);
        do {
            reserve.accept((long) (size - buffer.length) * copies);
            buffer = Arrays.copyOf(buffer, size);
            if (next >= 0) {
                buffer[filled++] = (byte) next;
            }
            filled += in.readNBytes(buffer, filled, size - filled);
            next = in.read();
            if (next >= 0 && size == bytesMax) {
                throw tooLarge("over " + bytesMax, bytesMax);
            }
            size = (int) Math.min(bytesMax, 2L * size + 1);
        } while (next >= 0);
        return filled == buffer.length ? buffer : Arrays.copyOf(buffer, filled);
    }

    /** Before any of it becomes objects, which can take twenty times the room of their text. */
    private static int countTokens(byte[] bytes) {
        int tokens = 0;
        try (JsonParser parser = SCANNERS.createParser(bytes)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (++tokens > JSON_TOKENS_MAX || parser.getParsingContext().getNestingDepth() > JSON_DEPTH_MAX) {
                    throw Refusal.invalid(
                            "The JSON may be %d levels deep, with %d names and values. Put your own JSON into a string, or send it raw."
                                    .formatted(JSON_DEPTH_MAX, JSON_TOKENS_MAX));
                }
            }
        } catch (StreamConstraintsException tooLong) {
            throw Refusal.invalid("The JSON has a name or a number that is too long.");
        } catch (IOException notJson) {
            // The real reading stops at the same place, and says why.
        }
        return tokens;
    }

    private static LannerException tooLarge(String bytes, int bytesMax) {
        return new LannerException(
                ErrorCode.MESSAGE_TOO_LARGE,
                "The request's body has %s bytes, but this call takes at most %d, so nothing was done."
                        .formatted(bytes, bytesMax));
    }
}
