package dev.lanner.server.trigger;

import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Section;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A program and its arguments. It sees to it that a message's text arrives unchanged, and as data, or not at all. */
final class CommandLine {
    /** Just under what Windows takes, and far under what others do. */
    private static final int CHARACTERS_MAX = 30_000;

    private static final Pattern BATCH_FILE = Pattern.compile(".*\\.(bat|cmd)[. ]*");
    private static final Pattern UNIX_SHELL = Pattern.compile("(a|ba|da|k|z|c|tc|fi)?sh");
    private static final Pattern SHELL_OPTION_WITH_VALUE = Pattern.compile("[-+]\\w*[oO]\\w*|--rcfile|--init-file");

    private final String program;
    private final List<Argument> arguments;
    private final boolean allowsDashes;
    private final Platform platform;

    /** @param charset in which the JVM passes arguments */
    record Platform(boolean isWindows, Charset charset) {
        static Platform current() {
            boolean windows = System.getProperty("os.name").startsWith("Windows");
            String name = Runtime.version().feature() < 18 ? null : System.getProperty("sun.jnu.encoding");
            return new Platform(
                    windows,
                    Charset.forName(
                            windows
                                    ? "UTF-16"
                                    : Objects.requireNonNullElse(
                                            name, Charset.defaultCharset().name())));
        }
    }

    CommandLine(Section rule, Platform platform) {
        this.platform = platform;
        String given = rule.requiredText("program");
        arguments = Argument.readAll(rule);
        allowsDashes = Boolean.TRUE.equals(rule.flag("allow-dashes"));
        if (Argument.read(rule, "program", given).isFromMessage()) {
            throw rule.error("program", "A message cannot choose the program.");
        }
        String fileName = given.replaceAll(".*[/\\\\]", "").toLowerCase(Locale.ROOT);
        if (platform.isWindows() && BATCH_FILE.matcher(fileName).matches()) {
            throw rule.error(
                    "program",
                    "Windows runs a batch file through a shell. Name an .exe, such as powershell with -File.");
        }
        if (wouldRunMessageText(fileName.replaceAll("(\\.exe)?[. ]*$", ""))) {
            throw rule.error(
                    "arguments",
                    "This shell would run the message's text as a command. Name a script before the first placeholder.");
        }
        program = fileName.length() == given.length() ? given : existing(rule);
    }

    String program() {
        return program;
    }

    List<String> wordsFor(Firing firing) throws ActionFailure {
        List<String> words = new ArrayList<>(List.of(program));
        boolean optionsEnded = allowsDashes;
        long characters = program.length();
        for (Argument argument : arguments) {
            String value = argument.valueFor(firing);
            characters += value.length() + 1;
            String objection = characters > CHARACTERS_MAX
                    ? "takes the command line above %d characters. Read long text from standard input"
                            .formatted(CHARACTERS_MAX)
                    : objectionTo(value, argument.isFromMessage(), optionsEnded);
            if (!objection.isEmpty()) {
                throw new ActionFailure("It was not started, because the argument %s %s."
                        .formatted(Quoted.of(argument.text()), objection));
            }
            optionsEnded |= !argument.isFromMessage() && value.equals("--");
            words.add(value);
        }
        return words;
    }

    private String objectionTo(String value, boolean fromMessage, boolean optionsEnded) {
        if (value.indexOf('\0') >= 0) {
            return "has a NUL character. Read it from standard input";
        } else if (!platform.charset().newEncoder().canEncode(value)) {
            return "cannot be written in %s. Start the server with LANG=C.UTF-8, or read it from standard input"
                    .formatted(platform.charset());
        } else if (fromMessage && !optionsEnded && value.startsWith("-")) {
            return "starts with '-', and could pass for an option. Put \"--\" before it, or set allow-dashes";
        } else if (fromMessage && platform.isWindows() && value.contains("\"")) {
            return "has a double quote, at which Windows may split it. Read it from standard input";
        }
        return "";
    }

    private boolean wouldRunMessageText(String name) {
        List<String> before = arguments.stream()
                .takeWhile(Predicate.not(Argument::isFromMessage))
                .map(Argument::text)
                .toList();
        if (before.size() == arguments.size()) {
            return false;
        } else if (name.equals("powershell") || name.equals("pwsh")) {
            return before.stream().limit(Math.max(0, before.size() - 1)).noneMatch("-File"::equalsIgnoreCase);
        }
        boolean lacksScript = IntStream.range(0, before.size()).allMatch(at -> isShellOption(before, at))
                || before.get(before.size() - 1).matches("-\\w*c");
        return name.equals("cmd") || (lacksScript && UNIX_SHELL.matcher(name).matches());
    }

    /** Also the value of one, as in {@code -o pipefail}. */
    private static boolean isShellOption(List<String> words, int at) {
        return words.get(at).matches("[-+].*")
                || (at > 0 && SHELL_OPTION_WITH_VALUE.matcher(words.get(at - 1)).matches());
    }

    private static String existing(Section rule) {
        Path path = Objects.requireNonNull(rule.path("program")).toAbsolutePath();
        if (!Files.isRegularFile(path) || !Files.isExecutable(path)) {
            throw rule.error(
                    "program",
                    "%s is %s. Its arguments go in 'arguments'."
                            .formatted(
                                    Quoted.of(path.toString()), Files.exists(path) ? "not executable" : "not there"));
        }
        return path.toString();
    }
}
