package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.file.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Turns the bytes of a TOML file into its root table, or into an error that names the line. */
final class TomlFile {
    static final String BACKSLASHES =
            " Between double quotes a backslash starts an escape, so put a Windows path or a queue's path name between single quotes, as in 'C:\\lanner\\data'.";

    private static final int BYTES_MAX = 8 << 20;
    private static final Pattern QUOTED_BACKSLASH = Pattern.compile("\"[^\"]*\\\\");
    private static final Pattern CURLY_QUOTE = Pattern.compile("[\u2018\u2019\u201C\u201D\u201E]");
    private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Zs}\\p{Cf}&&[^ ]]");
    private static final Pattern BARE_TEXT = Pattern.compile("\\s*[\\w-]+\\s*=\\s*[^\\s\"'\\[{][^\"']*");

    private TomlFile() {}

    static TomlTable parse(InputStream in, String source) throws IOException {
        String text = text(in, source);
        TomlParseResult root = parse(text, source);
        if (root.hasErrors()) {
            TomlParseError first = root.errors().stream()
                    .min(Comparator.comparingInt(error -> error.position().line()))
                    .orElseThrow();
            int number = first.position().line();
            String line = text.lines().skip(number - 1L).findFirst().orElse("");
            throw invalid("%s, line %d: %s.%s".formatted(source, number, first.getMessage(), likelyCause(line)));
        }
        return root;
    }

    /** The library fails while it recovers from some mistakes, and on deep nesting. */
    private static TomlParseResult parse(String text, String source) {
        try {
            return Toml.parse(text);
        } catch (RuntimeException | AssertionError | StackOverflowError failure) {
            throw invalid(
                    "%s is not TOML, and the parser could not say on which line. Look for a bracket, brace or quote that is not closed."
                            .formatted(source));
        }
    }

    private static String text(InputStream in, String source) throws IOException {
        byte[] bytes = in.readNBytes(BYTES_MAX + 1);
        if (bytes.length > BYTES_MAX) {
            throw invalid("%s is larger than the %s that a TOML file may have."
                    .formatted(source, Notation.sizeText(BYTES_MAX)));
        }
        ByteBuffer unread = ByteBuffer.wrap(bytes);
        String text;
        try {
            text = TextFiles.decode(unread);
        } catch (CharacterCodingException e) {
            throw notUtf8(source, new String(bytes, 0, unread.position(), UTF_8));
        }
        if (text.indexOf(0) >= 0) {
            throw notUtf8(source, text.substring(0, text.indexOf(0)));
        }
        return text.replaceAll("\\A\uFEFF+", "").replaceAll("\r\n?", "\n");
    }

    private static String likelyCause(String line) {
        if (QUOTED_BACKSLASH.matcher(line).find()) {
            return BACKSLASHES;
        } else if (CURLY_QUOTE.matcher(line).find()) {
            return " The line has curly quotes. Use straight ones.";
        } else if (ODD_SPACE.matcher(line).find()) {
            return " The line has a no-break space or an invisible character. Type it again.";
        }
        return BARE_TEXT.matcher(line).matches()
                ? " Any value but a number, true or false goes between quotes, as in \"30s\"."
                : "";
    }

    private static LannerException notUtf8(String source, String before) {
        long line = 1 + before.chars().filter(character -> character == '\n').count();
        return invalid("%s, line %d: The text is not UTF-8. Save the file as UTF-8.".formatted(source, line));
    }

    private static LannerException invalid(String message) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
