package dev.lanner.client;

import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one session's calls and waits for them, within the timeout. Except for {@link #call} and the questions, it needs the lock. */
final class Caller {
    /** For answers that a call can do without, such as that of a rollback, or of a timed receive's last look. */
    private static final long COURTESY_NANOS = TimeUnit.SECONDS.toNanos(2);

    final Exchange exchange;
    final ConnectionState connection;
    final SessionState session;

    private final long timeoutNanos;
    private volatile @Nullable Thread closer;

    Caller(Exchange exchange, SessionState session) {
        this.exchange = exchange;
        this.connection = exchange.state();
        this.session = session;
        this.timeoutNanos = exchange.timeout().toNanos();
    }

    long deadline() {
        return deadlineFrom(System.nanoTime());
    }

    long briefDeadline() {
        return System.nanoTime() + Math.min(timeoutNanos, COURTESY_NANOS);
    }

    long deadlineFrom(long startedNanos) {
        return startedNanos + timeoutNanos;
    }

    Call call(Call.Kind kind, Operation operation) {
        return exchange.get(() -> complete(kind, operation, deadline()));
    }

    <A extends Response> A ask(Operation question, Class<A> answer) {
        return call(Call.Kind.QUESTION, question).answer(answer);
    }

    /** Asks page by page until one is empty. Each question is made from all that has come so far. */
    <A extends Response, T> List<T> askForAll(
            Function<List<T>, Operation> question, Class<A> answer, Function<A, List<T>> page) {
        List<T> all = new ArrayList<>();
        boolean more = true;
        while (more) {
            more = all.addAll(page.apply(ask(question.apply(all), answer)));
        }
        return all;
    }

    /** The name of the last of these, after which the next page starts. */
    static <T> String lastOf(List<T> all, Function<T, String> name) {
        return all.isEmpty() ? "" : name.apply(all.get(all.size() - 1));
    }

    Call complete(Call.Kind kind, Operation operation, long deadline) {
        return complete(() -> session.submit(kind, operation), deadline);
    }

    /** Waits for a link, starts the call, and waits for its answer. */
    Call complete(Supplier<Call> start, long deadline) {
        awaitUntil(connection::isUp, deadline);
        return await(start.get(), deadline);
    }

    /** Waits for something that has to be so before a call can start. */
    void awaitUntil(BooleanSupplier ready, long deadline) {
        if (!ready.getAsBoolean()) {
            exchange.awaitAnswer(() -> ready.getAsBoolean() || isClosed(), deadline);
        }
        checkOpen();
        if (!ready.getAsBoolean()) {
            throw unavailable();
        }
    }

    /** Throws the call's failure, if it has one. */
    Call await(Call call, long deadline) {
        LannerException failure = settle(call, deadline);
        if (failure != null) {
            if (failure.code() == ErrorCode.UNAVAILABLE) {
                checkOpen(); // A close or a refused login ends the wait too, and trying again would not help.
            }
            throw rethrown(failure);
        }
        return call;
    }

    @Nullable
    LannerException settle(Call call, long deadline) {
        if (!exchange.awaitAnswer(call::isSettled, deadline)) {
            call.failUnanswered(exchange.silence());
        }
        return call.failure();
    }

    void awaitBriefly(@Nullable Call call) {
        if (call != null) {
            settle(call, briefDeadline());
        }
    }

    /**
     * Refuses every later call. A close waits for answers after it has rolled back, and a commit that came meanwhile would
     * find no work and succeed. False if another thread was first, once that has finished.
     */
    boolean startClosing() {
        if (closer != null) {
            awaitClosed();
            return false;
        }
        closer = Thread.currentThread();
        exchange.signal();
        return true;
    }

    void awaitClosed() {
        exchange.awaitThread(() -> closer, session::isClosed);
    }

    /** True from the start of a close. It needs no lock. */
    boolean isClosed() {
        return closer != null || session.isClosed();
    }

    void checkOpen() {
        if (isClosed()) {
            throw SessionState.closedError();
        }
        LannerException refusedLogin = connection.refusedLogin();
        if (refusedLogin != null) {
            throw rethrown(refusedLogin);
        }
    }

    LannerException unavailable() {
        return new LannerException(
                ErrorCode.UNAVAILABLE, exchange.silence() + ". The call took no effect, and can be repeated.");
    }

    /** The same failure with the caller's stack, not that of the thread that read it. */
    static LannerException rethrown(LannerException failure) {
        return new LannerException(failure.code(), failure.getMessage());
    }
}
