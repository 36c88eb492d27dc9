package dev.lanner.manager.engine.transaction;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.base.Room;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Queues;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An XA branch that is not prepared. It lives in memory alone, so a restart rolls it back. */
final class Branch {
    /** Half a local transaction's limit: each message moves twice, and either move has to fit in one record. */
    static final int MESSAGES_MAX = Holdings.MESSAGES_MAX / 2;

    /** How long a branch that has timed out still says so, because "unknown" could also mean that it committed. */
    private static final long REMEMBER_MILLIS = Duration.ofMinutes(10).toMillis();

    enum Association {
        NONE,
        ACTIVE,
        SUSPENDED
    }

    final BranchId id;
    final String owner;
    final Transaction work;

    private final long timeoutMillis;
    private final Time time;
    private final Room room;
    private final Time.Alarm deadline;
    private final Consumer<Branch> onGone;
    private final Map<Participant, Association> participants = new LinkedHashMap<>(4);
    private boolean timedOut;
    private boolean finished;
    private long doomedAt = Long.MIN_VALUE;

    // The alarm calls this branch only later.
    @SuppressWarnings("NullAway")
    Branch(BranchId id, String owner, long timeoutMillis, Queues queues, World world, Consumer<Branch> onGone) {
        this.id = id;
        this.owner = owner;
        this.timeoutMillis = timeoutMillis;
        this.onGone = onGone;
        work = new Transaction(new Holdings(queues.fates()), MESSAGES_MAX, queues, world);
        time = world.time();
        room = world.room();
        room.take(Cost.BRANCH, 1);
        deadline = time.alarm(this::timeOut);
        deadline.ringBy(time.after(timeoutMillis));
    }

    Association associationOf(Participant participant) {
        return participants.getOrDefault(participant, Association.NONE);
    }

    boolean isIdle() {
        return !participants.containsValue(Association.ACTIVE) && !participants.containsValue(Association.SUSPENDED);
    }

    void associate(Participant participant, Association association) {
        participants.put(participant, association);
        if (association == Association.ACTIVE) {
            participant.enter(this);
        } else {
            participant.leave(this);
        }
    }

    void release(Participant participant) {
        participants.remove(participant);
        participant.forget(this);
        if (work.doom() != null) {
            work.received().failAll();
        }
    }

    /** What is delivered after a rollback is kept until the session leaves, or it would come again and again. */
    void receive(Holdings handed) {
        work.received().takeOver(handed, doomedAt);
        if (work.received().size() > MESSAGES_MAX) {
            doom(work.tooLarge());
        }
    }

    /** Undoes the work so far. Sessions that are still in the branch stay there, so that the rest is undone too. */
    void doom(LannerException cause) {
        doomedAt = time.now();
        work.doom(cause);
        work.received().failAll();
        participants.forEach((participant, association) -> {
            if (association == Association.ACTIVE) {
                participant.askForReceipts();
            }
        });
    }

    /** The refusal that tells a coordinator of a rollback. */
    LannerException rolledBack(LannerException cause) {
        return new LannerException(
                cause.code() == ErrorCode.BRANCH_TIMED_OUT ? cause.code() : ErrorCode.ROLLED_BACK,
                "Branch %s was rolled back. %s".formatted(id, cause.getMessage()));
    }

    /** Forgets the branch, whose work must be gone. */
    void finish() {
        deadline.cancel();
        room.take(Cost.BRANCH, finished ? 0 : -1);
        finished = true;
        for (Participant participant : List.copyOf(participants.keySet())) {
            if (associationOf(participant) != Association.ACTIVE) {
                release(participant);
            }
        }
        onGone.accept(this);
    }

    private void timeOut() {
        if (timedOut) {
            finish();
            return;
        }
        timedOut = true;
        doom(new LannerException(
                ErrorCode.BRANCH_TIMED_OUT,
                "It was not prepared or committed within its timeout of %d s.".formatted(timeoutMillis / 1000)));
        deadline.ringBy(time.after(REMEMBER_MILLIS));
    }
}
