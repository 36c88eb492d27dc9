package dev.lanner.benchmark.load;

import dev.lanner.benchmark.row.Row;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The threads that make the traffic while the calling thread holds the clock. */
final class Crew implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore finished = new Semaphore(0);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private int started;
    private volatile boolean measuring = true;

    interface Job {
        void run() throws Exception;
    }

    /** Measures how often one thread can take the step. */
    static Sample repeat(Row row, Job step) throws Exception {
        var steps = new AtomicInteger();
        try (var crew = new Crew()) {
            crew.start(() -> {
                while (crew.measuring()) {
                    step.run();
                    steps.incrementAndGet();
                }
            });
            return crew.measure(row, steps::get);
        }
    }

    void start(Job job) {
        started++;
        threads.execute(() -> {
            try {
                job.run();
            } catch (Exception | Error e) {
                failure.compareAndSet(null, e);
            }
            finished.release();
        });
    }

    boolean measuring() {
        return measuring;
    }

    /** Measures how fast the count rises, and then finishes. */
    Sample measure(Row row, IntSupplier count) throws InterruptedException {
        Sample rate = new Meter(row, () -> {
                    throwFirstFailure();
                    return count.getAsInt();
                })
                .rate();
        finish();
        return rate;
    }

    /** Waits for every job, or for the first failure. */
    void finish() throws InterruptedException {
        measuring = false;
        for (int i = 0; i < started; i++) {
            finished.acquire();
            throwFirstFailure();
        }
    }

    private void throwFirstFailure() {
        Throwable first = failure.get();
        if (first != null) {
            throw new IllegalStateException(first.getMessage(), first);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
