package dev.lanner.web.api;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.web.call.Call;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Long polls. There may be only half as many as connections, so that other calls always find a thread. */
final class Waits {
    static final int POLLS_MAX = 1000;

    /** How soon a poll notices that its caller has gone, or that the server stops. */
    private static final long SLICE_NANOS = Duration.ofMillis(500).toNanos();

    private final Semaphore places = new Semaphore(POLLS_MAX);
    private volatile boolean ended;

    /** Asks until there is an answer, for as long as the call's {@code waitMillis} says. Null if there is none. */
    <T> @Nullable T await(Call call, Function<Duration, @Nullable T> ask) {
        if (call.query().number("waitMillis") == 0) {
            return ask.apply(Duration.ZERO);
        } else if (!places.tryAcquire()) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d calls are waiting, which is the limit. Try again, or give waitMillis=0.".formatted(POLLS_MAX));
        }
        return awaitInPlace(call, ask);
    }

    /** For a call that has done something, and so must not be refused. */
    void awaitIfRoom(Call call, Function<Duration, @Nullable Object> ask) {
        if (places.tryAcquire()) {
            awaitInPlace(call, ask);
        }
    }

    void end() {
        ended = true;
    }

    private <T> @Nullable T awaitInPlace(Call call, Function<Duration, @Nullable T> ask) {
        try {
            long left = Duration.ofMillis(call.query().number("waitMillis")).toNanos();
            long deadline = System.nanoTime() + left;
            T answer;
            do {
                answer = ask.apply(Duration.ofNanos(Math.min(left, SLICE_NANOS)));
                left = deadline - System.nanoTime();
            } while (answer == null && left > 0 && !ended && !call.isAbandoned());
            return answer;
        } finally {
            places.release();
        }
    }
}
