package dev.lanner.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;

/** Strict UTF-8. The JDK's fast conversions put a substitute in place of bad input, which would change a message. */
public final class Utf8 {
    private Utf8() {}

    /** Throws {@link ErrorCode#INVALID_ARGUMENT} for half of a surrogate pair, which UTF-8 cannot hold. */
    public static byte[] encode(String text) {
        // The compiler drops this loop for Latin-1 strings, as long as it stays this plain.
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at)) && !isPaired(text, at)) {
                throw new LannerException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The message was not sent: its text has half of a surrogate pair, "
                                + Quoted.of(text.substring(at, at + 1)) + ", at index " + at
                                + ". Cut text only between whole characters, or send it as bytes.");
            }
        }
        return text.getBytes(UTF_8);
    }

    /** Throws {@link ErrorCode#MALFORMED} unless the range is well-formed. Allocates nothing. */
    static void check(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] < 0) {
                at += checkSequence(bytes, at, to) - 1;
            }
        }
    }

    /** Throws {@link ErrorCode#MALFORMED} unless the range is well-formed. */
    static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf(0xFFFD) >= 0) {
            check(bytes, from, to);
        }
        return text;
    }

    private static boolean isPaired(String text, int at) {
        return Character.isHighSurrogate(text.charAt(at))
                ? at + 1 < text.length() && Character.isLowSurrogate(text.charAt(at + 1))
                : at > 0 && Character.isHighSurrogate(text.charAt(at - 1));
    }

    /** Returns the length of the sequence of several bytes that starts here. */
    private static int checkSequence(byte[] bytes, int at, int to) {
        int length = Integer.numberOfLeadingZeros(~bytes[at] << 24);
        boolean valid = length >= 2 && length <= 4 && length <= to - at;
        int codePoint = bytes[at] & (0x7F >> length);
        for (int i = 1; valid && i < length; i++) {
            valid = (bytes[at + i] & 0xC0) == 0x80;
            codePoint = (codePoint << 6) | (bytes[at + i] & 0x3F);
        }
        int smallest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
        boolean surrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        if (!valid || codePoint < smallest || codePoint > Character.MAX_CODE_POINT || surrogate) {
            throw Decoder.malformed("a message's text is not UTF-8 at byte " + at);
        }
        return length;
    }
}
