package dev.lanner.benchmark.load;

import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** A warm-up, then windows of which the best counts: other work on the machine can only slow a window down. */
public record Timing(long warmUpMs, long windowMs, int windows) {
    public long totalMs() {
        return warmUpMs + windows * windowMs;
    }

    double bestRate(IntSupplier count) throws InterruptedException {
        TimeUnit.MILLISECONDS.sleep(warmUpMs);
        double best = 0;
        for (int i = 0; i < windows; i++) {
            long startNs = System.nanoTime();
            int before = count.getAsInt();
            TimeUnit.MILLISECONDS.sleep(windowMs);
            best = Math.max(best, (count.getAsInt() - before) / secondsSince(startNs));
        }
        return best;
    }

    static double secondsSince(long startNs) {
        return (System.nanoTime() - startNs) / 1e9;
    }
}
