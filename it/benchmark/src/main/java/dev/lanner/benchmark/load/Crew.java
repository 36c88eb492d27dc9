package dev.lanner.benchmark.load;

import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** The threads that make the traffic while the calling thread holds the clock. */
final class Crew implements AutoCloseable {
    private static final int FINISH_SECONDS = 60;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletionService<Boolean> finished = new ExecutorCompletionService<>(threads);
    private int started;
    private volatile boolean measuring = true;

    interface Job {
        void run() throws Exception;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // measure() takes the futures in the order that they finish.
    void start(Job job) {
        started++;
        finished.submit(() -> {
            job.run();
            return true;
        });
    }

    boolean measuring() {
        return measuring;
    }

    /** Measures how fast the count rises, then waits for every job and throws the first failure. */
    double measure(Timing timing, IntSupplier count) throws Exception {
        double rate = timing.bestRate(count);
        measuring = false;
        for (int i = 0; i < started; i++) {
            Future<Boolean> job = finished.poll(FINISH_SECONDS, TimeUnit.SECONDS);
            if (job == null) {
                throw new IllegalStateException(
                        "A sender or receiver was still waiting " + FINISH_SECONDS + " s after the last window.");
            }
            job.get();
        }
        return rate;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
