package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.MEASURE_MS;
import static dev.lanner.benchmark.row.Setting.PATIENCE_MS;
import static dev.lanner.benchmark.row.Setting.QUEUES;
import static dev.lanner.benchmark.row.Setting.WARM_UP_LEAST_MS;
import static dev.lanner.benchmark.row.Setting.WARM_UP_MOST_MS;
import static dev.lanner.benchmark.row.Setting.WINDOW_MS;

import dev.lanner.benchmark.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Waits until a count rises at a flat rate, and then measures that rate. */
record Meter(Row row, IntSupplier count) {
    private static final double FLAT_WITHIN = 0.05;

    /** The rate is flat when that of so many windows agrees with that of as many before them. */
    private static final int WINDOWS = 2;

    Sample rate() throws InterruptedException {
        double leastSeconds = row.warmUpMs(WARM_UP_LEAST_MS) / 1e3;
        double mostSeconds = row.warmUpMs(WARM_UP_MOST_MS) / 1e3;
        Mark first;
        do {
            first = markAfter(0);
        } while (first.operations() < row.number(QUEUES)); // The first message of each queue costs more.
        var marks = new ArrayList<>(List.of(first));
        Mark last = first;
        while (last.secondsSince(first) < (isFlat(marks) ? leastSeconds : mostSeconds)) {
            last = markAfter(row.number(WINDOW_MS));
            marks.add(last);
        }
        return markAfter(row.number(MEASURE_MS)).since(last, Figure.RATE, isFlat(marks));
    }

    static boolean isFlat(List<Mark> marks) {
        int last = marks.size() - 1;
        if (last < 2 * WINDOWS) {
            return false;
        }
        Mark middle = marks.get(last - WINDOWS);
        double before = middle.rateSince(marks.get(last - 2 * WINDOWS));
        return Math.abs(marks.get(last).rateSince(middle) - before) <= FLAT_WITHIN * before;
    }

    /** Waits for the count's next step too, so that a rate of a few a second is exact. */
    private Mark markAfter(int waitMs) throws InterruptedException {
        TimeUnit.MILLISECONDS.sleep(waitMs);
        int before = count.getAsInt();
        if (!rises(before)) {
            throw new IllegalStateException("Nothing moved for " + row.number(PATIENCE_MS) + " ms.");
        }
        return Mark.at(count.getAsInt());
    }

    /** Waits for as long as the row has patience. */
    boolean rises(int from) throws InterruptedException {
        long endNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(row.number(PATIENCE_MS));
        while (count.getAsInt() == from && System.nanoTime() < endNs) {
            TimeUnit.MILLISECONDS.sleep(1);
        }
        return count.getAsInt() != from;
    }
}
