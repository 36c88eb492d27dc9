package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A call that succeeded, from the output of strace.
 *
 * @param began the line on which it was entered. Strace holds a thread while it prints, so lines are in causal order
 * @param ended the line on which it returned
 * @param file what its first argument is open on, or for {@code openat} its result
 * @param strings its paths or buffers, with a char for each byte
 */
record SystemCall(
        int began, int ended, String thread, String name, String file, List<String> strings, long result, String text) {
    private static final String TRACED = "read,write,writev,pwrite64,fsync,fdatasync,openat,/^rename,/^mkdir";
    private static final String UNFINISHED = " <unfinished ...>";
    private static final Pattern CALL = Pattern.compile("(\\w+)\\((?:\\d+<([^>]*)>)?");
    private static final Pattern RESULT = Pattern.compile(" = (\\d+)(?:<([^>]*)>)?");

    /** A command that becomes the one after it, traced into the file. */
    static List<String> tracer(Path file, int flushDelayMillis) {
        List<String> command = new ArrayList<>(List.of("strace", "-D", "-f", "--seccomp-bpf", "-y", "-xx"));
        command.addAll(List.of("-s", "4096", "-o", file.toString(), "-e", "trace=" + TRACED));
        if (flushDelayMillis > 0) {
            command.addAll(List.of("-e", "inject=fsync,fdatasync:delay_enter=" + flushDelayMillis * 1_000));
        }
        return command;
    }

    /** In the order in which they returned. */
    static List<SystemCall> readAll(Path file) throws IOException {
        record Entered(int line, String text) {}
        Map<String, Entered> unfinished = new HashMap<>();
        List<SystemCall> calls = new ArrayList<>();
        try (var lines = Files.newBufferedReader(file, ISO_8859_1)) {
            int number = 0;
            for (String line; (line = lines.readLine()) != null; number++) {
                String thread = line.substring(0, line.indexOf(' '));
                String text = line.substring(thread.length()).strip();
                if (text.endsWith(UNFINISHED)) {
                    unfinished.put(thread, new Entered(number, text.replace(UNFINISHED, "")));
                } else if (text.startsWith("<... ")) {
                    Entered entered = unfinished.remove(thread);
                    String whole = entered.text() + text.substring(text.indexOf('>') + 1);
                    add(calls, entered.line(), number, thread, whole);
                } else {
                    add(calls, number, number, thread, text);
                }
            }
        }
        return calls;
    }

    boolean isWrite() {
        return name.contains("write");
    }

    boolean isFlushOf(String path) {
        return name.endsWith("sync") && file.equals(path);
    }

    /** The first 4 KiB of what was read or written. */
    String bytes() {
        String all = strings.size() == 1 ? strings.get(0) : String.join("", strings);
        return all.substring(0, (int) Math.min(result, all.length()));
    }

    @Override
    public String toString() {
        return "%s of %s at line %d".formatted(name, file.isEmpty() ? strings : file, began + 1);
    }

    private static void add(List<SystemCall> calls, int began, int ended, String thread, String text) {
        Matcher call = CALL.matcher(text);
        Matcher result = RESULT.matcher(text).region(Math.max(0, text.lastIndexOf(" = ")), text.length());
        if (!call.lookingAt() || !result.lookingAt()) {
            return; // A signal, an exit or a failed call.
        }
        String[] pieces = text.split("\"", -1);
        List<String> strings = new ArrayList<>();
        var rest = new StringBuilder();
        for (int piece = 0; piece < pieces.length; piece++) {
            if (piece % 2 == 0) {
                rest.append(pieces[piece]);
            } else {
                strings.add(unescape(pieces[piece]));
            }
        }
        String file = result.group(2) != null ? result.group(2) : call.group(2);
        calls.add(new SystemCall(
                began,
                ended,
                thread,
                call.group(1),
                file == null ? "" : unescape(file),
                strings,
                Long.parseLong(result.group(1)),
                rest.toString()));
    }

    private static String unescape(String escaped) {
        return new String(HexFormat.of().parseHex(escaped.replace("\\x", "")), ISO_8859_1);
    }
}
