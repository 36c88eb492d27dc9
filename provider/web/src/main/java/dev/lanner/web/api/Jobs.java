package dev.lanner.web.api;

import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Tally;
import dev.lanner.operations.Watcher;
import dev.lanner.web.access.Connection;
import dev.lanner.web.call.Refusal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;

/** The jobs that run, and those that have ended lately. Users see only their own. */
final class Jobs implements AutoCloseable {
    private static final int RUNNING_MAX = 4;
    private static final int KEPT_MAX = 200;
    private static final Duration KEEP = Duration.ofHours(1);
    private static final Duration LAST_BATCH_MAX = Duration.ofSeconds(2);

    private final Deque<Job> newestFirst = new ArrayDeque<>();

    /** Throws, and forgets the job, if its work is refused before it begins. */
    void start(Job job, Connection connection, Function<Watcher, Tally> work) {
        add(job);
        connection.retain();
        Thread thread = Daemons.create("http-job", () -> {
            try {
                job.run(work);
            } finally {
                connection.release();
            }
        });
        thread.start();
        LannerException refusal = job.awaitRefusal();
        if (refusal != null) {
            remove(job);
            throw refusal;
        }
    }

    List<Job> of(String user) {
        return all().stream().filter(job -> job.user.equals(user)).toList();
    }

    Job find(String user, String id) {
        return of(user).stream()
                .filter(job -> job.id.equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        HttpStatus.NOT_FOUND_404,
                        ErrorCode.INVALID_URL,
                        "You have no job %s. One is forgotten an hour after its end, and at a restart."
                                .formatted(Quoted.of(id))));
    }

    void cancelAll() {
        all().forEach(Job::cancel);
    }

    @Override
    public void close() {
        cancelAll();
        all().forEach(job -> job.awaitEnd(LAST_BATCH_MAX));
    }

    private synchronized void add(Job job) {
        if (all().stream().filter(each -> !each.hasEnded()).count() >= RUNNING_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d jobs are running, which is the limit, so this one was not started. Try again when one has ended."
                            .formatted(RUNNING_MAX));
        } else if (newestFirst.size() >= KEPT_MAX) {
            all().stream().filter(Job::hasEnded).reduce((newer, older) -> older).ifPresent(this::remove);
        }
        newestFirst.addFirst(job);
    }

    private synchronized void remove(Job job) {
        newestFirst.remove(job);
    }

    private synchronized List<Job> all() {
        long keptSince = System.nanoTime() - KEEP.toNanos();
        newestFirst.removeIf(job -> job.endedBefore(keptSince));
        return List.copyOf(newestFirst);
    }
}
