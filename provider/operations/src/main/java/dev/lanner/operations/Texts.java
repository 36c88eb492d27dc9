package dev.lanner.operations;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Checks bytes that are meant to be text. */
public final class Texts {
    private static final int CHARACTERS_AT_ONCE = 256;

    private Texts() {}

    /** Takes no more heap for a long text than for a short one. The buffer's position stays as it is. */
    public static boolean isWellFormed(ByteBuffer bytes, Charset charset) {
        ByteBuffer rest = bytes.duplicate();
        CharsetDecoder decoder = charset.newDecoder();
        CharBuffer characters = CharBuffer.allocate(CHARACTERS_AT_ONCE);
        CoderResult result;
        do {
            result = decoder.decode(rest, characters.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }
}
