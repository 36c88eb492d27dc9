package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holder;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.store.Query;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The backups that clients are pulling, at most one to a session. Each holds a cut in the store, so none may linger. */
final class Backups {
    static final int AT_ONCE_MAX = 4;
    static final long IDLE_MILLIS_MAX = 60_000;

    private final World world;
    private final Map<Holder, Pull> pulls = new HashMap<>();
    private long lastCut;

    private final class Pull {
        final long cut = ++lastCut;
        final Permit permit;
        final Time.Alarm idle;
        long pieces;
        long bytes;
        boolean reading;

        Pull(Holder session, Permit permit) {
            this.permit = permit;
            idle = world.time().alarm(() -> end(session, "its client asked for nothing for too long"));
        }
    }

    Backups(World world) {
        this.world = world;
    }

    /** The reply is a piece or a refusal. */
    void pull(Holder session, Permit permit, long piece, long number, Consumer<Response> reply) {
        permit.requireAdministrator("take a backup");
        Pull pull = piece == 0 ? start(session, permit) : pulls.get(session);
        if (pull == null || pull.reading || pull.pieces != piece) {
            end(session, "its client lost its place");
            throw ended();
        }
        pull.reading = true;
        pull.idle.cancel();
        long position = piece == 0 ? world.recorder().position() : 0;
        world.recorder().read(new Query.NextPiece(pull.cut, piece == 0), position, answer -> {
            JournalPiece next = answer.piece();
            if (next == null || !pull.equals(pulls.get(session))) {
                LannerException failure = Objects.requireNonNullElseGet(answer.failure(), Backups::ended);
                if (pull.equals(pulls.get(session))) {
                    end(session, failure.code().name());
                }
                reply.accept(new Response.Refused(session.number(), number, failure.code(), failure.getMessage()));
            } else {
                passed(session, pull, next);
                reply.accept(new Response.BackupPiece(session.number(), number, next));
            }
        });
    }

    /** Does nothing unless the session is pulling one. */
    void end(Holder session, String cause) {
        Pull pull = pulls.remove(session);
        if (pull != null) {
            pull.idle.cancel();
            world.recorder().read(new Query.EndCut(pull.cut), 0, wasOpen -> {});
            pull.permit.audit("backup-abandoned", "cause", cause, "bytes", pull.bytes);
        }
    }

    private Pull start(Holder session, Permit permit) {
        if (pulls.containsKey(session) || pulls.size() >= AT_ONCE_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The backup was not started: a queue manager serves %d at a time, and a connection one. Try again when another has finished."
                            .formatted(AT_ONCE_MAX));
        }
        var pull = new Pull(session, permit);
        pulls.put(session, pull);
        permit.audit("backup-started");
        return pull;
    }

    private void passed(Holder session, Pull pull, JournalPiece piece) {
        pull.reading = false;
        pull.pieces++;
        pull.bytes += piece.changes().length;
        if (piece.last()) {
            pulls.remove(session);
            pull.permit.audit("backup-sent", "bytes", pull.bytes);
        } else {
            pull.idle.ringBy(world.time().after(IDLE_MILLIS_MAX));
        }
    }

    private static LannerException ended() {
        return new LannerException(
                ErrorCode.UNAVAILABLE,
                "The backup has ended before its last piece: the link was lost, or no piece was asked for within %d s. Take it again."
                        .formatted(IDLE_MILLIS_MAX / 1000));
    }
}
