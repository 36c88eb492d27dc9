package dev.lanner.core.file;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Reads text as shells and editors write it. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * Takes UTF-8, or the UTF-16 with a mark that Windows PowerShell and Notepad's "Unicode" write. After a failure the
     * buffer stands at the first bad byte.
     */
    public static String decode(ByteBuffer bytes) throws CharacterCodingException {
        int mark = bytes.remaining() < 2 ? 0 : bytes.getChar(bytes.position());
        return (mark == 0xFFFE || mark == 0xFEFF ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                .newDecoder()
                .decode(bytes)
                .toString();
    }
}
