package dev.lanner.web.api;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Tally;
import dev.lanner.operations.Watcher;
import dev.lanner.web.access.Tokens;
import dev.lanner.web.call.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Bulk work that goes on after its call has returned. Its own thread runs it, and any other may look or cancel. */
final class Job {
    private static final System.Logger LOG = System.getLogger("dev.lanner.web");

    final String id = Tokens.fresh();
    final String user;

    private final Map<String, @Nullable Object> json = new LinkedHashMap<>();

    /** Has the refusal of work that never began. */
    private final CompletableFuture<@Nullable LannerException> begun = new CompletableFuture<>();

    /** Has the time of the end. */
    private final CompletableFuture<Long> ended = new CompletableFuture<>();

    private volatile boolean cancelled;

    /** @param description the fields that say what it does */
    Job(String user, Map<String, @Nullable Object> description) {
        this.user = user;
        json.put("id", id);
        json.putAll(description);
        json.put("state", "running");
        json.put("started", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
    }

    void run(Function<Watcher, Tally> work) {
        try {
            Tally tally = work.apply(this::goesOn);
            end(tally.wasStopped() ? "cancelled" : "done", tally.fields());
        } catch (LannerException failure) {
            fail(failure);
        } catch (RuntimeException | OutOfMemoryError fault) {
            LOG.log(System.Logger.Level.ERROR, "A job failed.", fault);
            fail(new LannerException(
                    ErrorCode.OUTCOME_UNKNOWN, "The job stopped on the way, with nothing lost or copied: " + fault));
        } finally {
            begun.complete(null);
            ended.complete(System.nanoTime());
        }
    }

    /** Null once the work has passed its checks. Each of those is a call with a time limit. */
    @Nullable
    LannerException awaitRefusal() {
        return begun.join();
    }

    /** Whether it has ended in time. */
    boolean awaitEnd(Duration wait) {
        return ended.thenApply(at -> true)
                .completeOnTimeout(false, wait.toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    boolean endedBefore(long nanos) {
        return hasEnded() && ended.join() - nanos < 0;
    }

    void cancel() {
        cancelled = true;
    }

    synchronized Map<String, @Nullable Object> json() {
        return new LinkedHashMap<>(json);
    }

    private synchronized boolean goesOn(long done, long skipped, long total) {
        json.put("done", done);
        json.put("skipped", skipped);
        json.put("total", total == 0 ? null : total);
        begun.complete(null);
        return !cancelled;
    }

    private void fail(LannerException failure) {
        end("failed", Map.of("error", Refusal.json(failure.code(), failure.getMessage())));
        begun.complete(failure);
    }

    private synchronized void end(String state, Map<String, ? extends @Nullable Object> outcome) {
        json.put("state", state);
        json.putAll(outcome);
    }
}
