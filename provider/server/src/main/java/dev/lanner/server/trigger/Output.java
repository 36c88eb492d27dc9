package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.name.Quoted;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The end of what a program or a server said, in a form that cannot forge a line of the log or steer a terminal. */
final class Output {
    private static final int BYTES_MAX = 1024;
    private static final int LINES_MAX = 5;

    private byte[] tail = new byte[0];

    synchronized void add(byte[] more) {
        int taken = Math.min(more.length, BYTES_MAX);
        int kept = Math.min(tail.length, BYTES_MAX - taken);
        tail = Arrays.copyOfRange(tail, tail.length - kept, tail.length + taken);
        System.arraycopy(more, more.length - taken, tail, kept, taken);
    }

    /** A sentence after a space, or nothing if nothing was said. */
    synchronized String sentence() {
        List<String> lines =
                new String(tail, UTF_8).lines().filter(line -> !line.isBlank()).toList();
        return lines.isEmpty()
                ? ""
                : lines.stream()
                        .skip(Math.max(0, lines.size() - LINES_MAX))
                        .map(Quoted::of)
                        .collect(Collectors.joining(" ", " It said: ", "."));
    }
}
