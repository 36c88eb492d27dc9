package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.delivery.Outlet;
import dev.lanner.manager.engine.delivery.ResponseStream;
import java.util.function.Consumer;

/** The answers that one session is owed. It bounds their number, and keeps large ones from piling up on the link. */
final class Answers {
    private static final int OWED_MAX = 64;

    private final int session;
    private final Outlet outlet;
    private final ResponseStream stream;
    private final Recorder recorder;
    private int owed;
    private boolean ended;

    Answers(int session, Outlet outlet, Recorder recorder) {
        this.session = session;
        this.outlet = outlet;
        this.recorder = recorder;
        stream = outlet.stream();
    }

    /** Starts on an answer now. The action must throw, or lead to one call of {@link #give} or {@link #refuse}. */
    void begin(long number, Runnable action) {
        owe(number, action).run();
    }

    /** The same, once the link has room for a large answer. */
    void beginWhenRoom(long number, Runnable action) {
        Runnable attempt = owe(number, action);
        if (hasRoomOrWakes(attempt)) {
            attempt.run();
        }
    }

    boolean hasRoomOrWakes(Runnable action) {
        return outlet.hasRoomOrWakes(action);
    }

    /** Keeps room on the link from now until the store's result has come, so that reads cannot pile up. */
    <R> Consumer<R> expecting(int bytes, Consumer<R> action) {
        outlet.expect(bytes);
        return result -> {
            action.accept(result);
            outlet.expect(-bytes);
        };
    }

    void give(Response answer, long position) {
        owed--;
        stream.send(answer, position);
    }

    void refuse(long number, LannerException cause) {
        give(new Response.Refused(session, number, cause.code(), cause.getMessage()), recorder.position());
    }

    int session() {
        return session;
    }

    boolean areWanted() {
        return !ended;
    }

    void end() {
        ended = true;
    }

    private Runnable owe(long number, Runnable action) {
        if (owed >= OWED_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A session may wait for %d pages and parts at a time.".formatted(OWED_MAX));
        }
        owed++;
        return () -> {
            try {
                if (!ended) {
                    action.run();
                }
            } catch (LannerException refusal) {
                refuse(number, refusal);
            }
        };
    }
}
