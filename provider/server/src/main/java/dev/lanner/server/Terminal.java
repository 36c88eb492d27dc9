package dev.lanner.server;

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
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The standard streams and the environment. Output is UTF-8, and a write that fails throws.
 *
 * @param interactive whether a person is reading, so that a message must not be able to send control codes
 * @param askHidden shows a prompt, and returns what is typed without showing it. Only for an interactive terminal
 */
record Terminal(
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean interactive,
        Map<String, String> environment,
        UnaryOperator<String> askHidden) {
    private static final Pattern CONTROL_CODE = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    static Terminal ofThisProcess() {
        // System.out would swallow a failed write, and a message must not be confirmed after one.
        var out = new FileOutputStream(FileDescriptor.out);
        return new Terminal(System.in, out, System.err, isInteractive(), System.getenv(), prompt -> {
            char[] typed = Objects.requireNonNull(System.console()).readPassword("%s", prompt);
            return typed == null ? "" : new String(typed);
        });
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

    void println(String text) {
        write((text + "\n").getBytes(UTF_8));
    }

    void printJson(Object value) {
        println(Json.write(value));
    }

    /** Writes the bytes exactly, unless a person is reading. */
    void write(byte[] bytes) {
        try {
            out.write(interactive ? harmless(new String(bytes, UTF_8)).getBytes(UTF_8) : bytes);
            out.flush();
        } catch (IOException e) {
            throw new LannerException(
                    ErrorCode.CLOSED, "Cannot write to standard output: %s.".formatted(e.getMessage()), e);
        }
    }

    /** Does the printing. If that fails, the error also says what became of the data. */
    static void printing(Runnable print, String otherwise) {
        try {
            print.run();
        } catch (LannerException failure) {
            throw new LannerException(failure.code(), failure.getMessage() + " " + otherwise, failure);
        }
    }

    /** A line for the user that is no part of the result. */
    void note(String line) {
        err.println(harmless(line).replace('\n', ' '));
    }

    /** @param title such as "Moving" */
    Progress progress(String title) {
        return new Progress(interactive ? err : null, title, System::nanoTime);
    }

    int fail(String cause) {
        note("lanner: " + cause);
        return Main.FAILED;
    }

    PrintWriter writer() {
        return new PrintWriter(out, true, UTF_8);
    }

    private static String harmless(String text) {
        return CONTROL_CODE
                .matcher(text)
                .replaceAll(code -> "\\\\x%02x".formatted((int) code.group().charAt(0)));
    }
}
