package dev.lanner.server.cli;

import dev.lanner.core.name.Durations;
import dev.lanner.operations.Watcher;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, for work that turns out to be long. It shows only on a terminal, and leaves nothing behind. */
public final class Progress implements AutoCloseable {
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(300);
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int WIDTH = 24;

    /** Before this part is done, the time so far is mostly that of starting up. */
    private static final double ESTIMATED_FROM = 0.02;

    private final @Nullable PrintStream screen;
    private String title;
    private final LongSupplier nanos;
    private long started;
    private long drawAt;
    private int drawn;

    Progress(@Nullable PrintStream screen, String title, LongSupplier nanos) {
        this.screen = screen;
        this.title = title;
        this.nanos = nanos;
        started = nanos.getAsLong();
        drawAt = started + QUIET_NANOS;
    }

    /** Cheap enough to call for each item. The total is 0 if it is not known, and then a count stands in for the bar. */
    public void show(long done, long total) {
        if (screen == null || nanos.getAsLong() - drawAt < 0) {
            return;
        }
        long now = nanos.getAsLong();
        drawAt = now + REDRAW_NANOS;
        draw(screen, title + " " + (total > 0 ? bar(Math.min(1, (double) done / total), now - started) : done));
    }

    public Watcher watcher() {
        return (done, skipped, total) -> {
            show(done + skipped, total);
            return true;
        };
    }

    /** What is shown from now on is another step, with its own name and estimate. */
    public void step(String next) {
        if (!next.equals(title)) {
            title = next;
            started = nanos.getAsLong();
        }
    }

    @Override
    public void close() {
        if (screen != null && drawn > 0) {
            draw(screen, "");
        }
    }

    private static String bar(double part, long tookNanos) {
        int filled = (int) (part * WIDTH);
        long millisLeft =
                part < ESTIMATED_FROM ? 0 : (long) (TimeUnit.NANOSECONDS.toMillis(tookNanos) * (1 - part) / part);
        return "[%s%s] %3d%%%s"
                .formatted(
                        "#".repeat(filled),
                        "-".repeat(WIDTH - filled),
                        (int) (part * 100),
                        millisLeft < 1000 ? "" : ", " + Durations.roughly(millisLeft) + " left");
    }

    /** Spaces wipe the last line, because an old Windows console knows no escape codes. */
    private void draw(PrintStream to, String line) {
        to.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())) + (line.isEmpty() ? "\r" : ""));
        to.flush();
        drawn = line.length();
    }
}
