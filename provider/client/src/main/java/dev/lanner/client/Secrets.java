package dev.lanner.client;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.file.TextFiles;
import dev.lanner.core.wire.Login;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Map;

/** Reads logins from the environment, and passwords as shells, editors and secret stores write them. No error shows one. */
public final class Secrets {
    private static final int BYTES_MAX = 4 * Login.PASSWORD_LENGTH_MAX + 16;

    private Secrets() {}

    /**
     * The login in the variables {@code PREFIX_USER} and {@code PREFIX_PASSWORD}. With {@code _FILE} added, either names
     * a file that holds the value. A variable that is empty counts as not set.
     */
    public static Login login(Map<String, String> environment, String prefix) {
        String user = value(environment, prefix + "_USER");
        String password = value(environment, prefix + "_PASSWORD");
        if (user.isEmpty() && !password.isEmpty()) {
            throw invalid("A password is set, but %s_USER is not. Set both, or neither".formatted(prefix));
        }
        return new Login(user, password);
    }

    /** The one line that the stream holds, without its byte order mark and its line end. Spaces are kept. */
    public static String line(InputStream in, String source) {
        try {
            // A file stream's own readNBytes asks for the position, which a pipe does not have.
            byte[] bytes = new BufferedInputStream(in).readNBytes(BYTES_MAX + 1);
            if (bytes.length > BYTES_MAX) {
                throw invalid("There is too much in %s for a name or a password".formatted(source));
            }
            return oneLine(TextFiles.decode(ByteBuffer.wrap(bytes)), source);
        } catch (CharacterCodingException e) {
            throw invalid("The text in %s is not UTF-8".formatted(source));
        } catch (IOException e) {
            throw invalid("Cannot read %s: %s".formatted(source, e.getMessage()));
        }
    }

    /** For text that Java has decoded by the locale, which puts U+FFFD for what it cannot decode. */
    public static String oneLine(String text, String source) {
        String line = text.replaceAll("\\A\uFEFF+|[\\r\\n]+\\z", "");
        if (line.isEmpty()) {
            throw invalid("There is nothing in %s".formatted(source));
        } else if (line.chars().anyMatch(Character::isISOControl)) {
            throw invalid("There must be one line in %s, with no control characters".formatted(source));
        } else if (line.indexOf('\uFFFD') >= 0) {
            throw invalid("This locale cannot decode %s. Use a UTF-8 locale, or a file".formatted(source));
        }
        return line;
    }

    private static String value(Map<String, String> environment, String variable) {
        String value = environment.getOrDefault(variable, "");
        String file = environment.getOrDefault(variable + "_FILE", "");
        if (file.isEmpty()) {
            return value.isEmpty() ? "" : oneLine(value, variable);
        } else if (!value.isEmpty()) {
            throw invalid("Both %1$s and %1$s_FILE are set. Unset one".formatted(variable));
        }
        String source = "the file that %s_FILE names".formatted(variable);
        try (var in = new FileInputStream(file)) {
            return line(in, source);
        } catch (IOException e) {
            // The cause would repeat the name, which may be the password in the wrong variable.
            throw invalid("Cannot open %s. Check that it exists, and that this account may read it".formatted(source));
        }
    }

    private static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ".");
    }
}
