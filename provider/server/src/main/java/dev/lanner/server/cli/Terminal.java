package dev.lanner.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Json;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * The standard streams and the environment. Output is UTF-8, and a write that fails throws.
 *
 * @param interactive whether a person can be asked something
 * @param askHidden shows a prompt, and returns what is typed without showing it. Only for an interactive terminal
 * @param outIsScreen whether a person is reading, so that a message must not be able to send control codes
 * @param errIsScreen whether there is a place for a progress bar
 */
public record Terminal(
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean interactive,
        Map<String, String> environment,
        UnaryOperator<String> askHidden,
        boolean outIsScreen,
        boolean errIsScreen) {
    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;

    public Terminal(
            InputStream in,
            OutputStream out,
            PrintStream err,
            boolean interactive,
            Map<String, String> environment,
            UnaryOperator<String> askHidden) {
        this(in, out, err, interactive, environment, askHidden, interactive, interactive);
    }

    public static Terminal ofThisProcess() {
        // System.out would swallow a failed write, and a message must not be confirmed after one.
        var out = new FileOutputStream(FileDescriptor.out);
        UnaryOperator<String> askHidden = prompt -> {
            char[] typed = Objects.requireNonNull(System.console()).readPassword("%s", prompt);
            return typed == null ? "" : new String(typed);
        };
        boolean interactive = isInteractive();
        return new Terminal(
                System.in,
                out,
                System.err,
                interactive,
                System.getenv(),
                askHidden,
                isScreen(1, interactive),
                isScreen(2, interactive));
    }

    /** Java knows only whether input and output are both a terminal, which they are not in {@code export > file} or under xargs. */
    private static boolean isScreen(int descriptor, boolean otherwise) {
        try {
            Map<String, Object> file = Files.readAttributes(Path.of("/dev/fd/" + descriptor), "unix:mode,rdev");
            return file.get("mode") instanceof Integer mode
                    && (mode & FILE_TYPE_BITS) == CHARACTER_DEVICE
                    && !Files.getAttribute(Path.of("/dev/null"), "unix:rdev").equals(file.get("rdev"));
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException notUnix) {
            return otherwise;
        }
    }

    /** From Java 22 there can be a console while output is redirected, and escaping would then corrupt a body. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Console.isTerminal is missing", e);
        }
    }

    public void println(String text) {
        write((text + "\n").getBytes(UTF_8));
    }

    public void printJson(Object value) {
        println(Json.write(value));
    }

    /** Writes the bytes exactly, unless a person is reading. */
    public void write(byte[] bytes) {
        try {
            out.write(outIsScreen ? harmless(new String(bytes, UTF_8)).getBytes(UTF_8) : bytes);
            out.flush();
        } catch (IOException e) {
            throw new LannerException(
                    ErrorCode.CLOSED, "Cannot write to standard output: %s.".formatted(e.getMessage()), e);
        }
    }

    /** A line for the user that is no part of the result. */
    public void note(String line) {
        err.println(oneLine(line));
    }

    /** A bar with a title such as "Moving". */
    public Progress progress(String title) {
        return new Progress(errIsScreen ? err : null, title, System::nanoTime);
    }

    public int fail(String cause) {
        note("lanner: " + cause);
        return ExitCode.FAILED;
    }

    public PrintWriter writer() {
        return new PrintWriter(out, true, UTF_8);
    }

    /** Harmless, and without line breaks and tabs. */
    public static String oneLine(String text) {
        return harmless(text).replace('\n', ' ').replace('\t', ' ');
    }

    /** Spells out control codes, and the marks that make a terminal show text in another order. */
    private static String harmless(String text) {
        var shown = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char each = text.charAt(at);
            if (Character.isISOControl(each) && each != '\n' && each != '\t') {
                shown.append("\\x").append(HexFormat.of().toHexDigits((byte) each));
            } else if ((each >= 0x202A && each <= 0x202E) || (each >= 0x2066 && each <= 0x2069)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits(each));
            } else {
                shown.append(each);
            }
        }
        return shown.toString();
    }
}
