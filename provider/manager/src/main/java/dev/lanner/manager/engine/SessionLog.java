package dev.lanner.manager.engine;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Outcome;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.Room;
import dev.lanner.manager.engine.queue.Queue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * What a session has done, for a client that comes back after a lost reply. It is written in the same record as the
 * change that it accounts for, so the two cannot disagree.
 */
final class SessionLog {
    private static final int REFUSALS_MAX = 8192;

    private final UUID client;
    private final int session;
    private final boolean inProcess;
    private final Recorder recorder;
    private final Room room;
    private final Item item;
    private final Deque<Outcome.Refusal> refused = new ArrayDeque<>(0);

    /** The queues on which acknowledgements may have to be replayed. */
    private final Set<Queue> replayQueues = new LinkedHashSet<>();

    private long replayQueuesSavedAt;
    private long applied;
    private long value;
    private long position;
    private long acknowledgedAt;

    // The item calls this log only later.
    @SuppressWarnings("NullAway")
    SessionLog(UUID client, int session, boolean inProcess, Services services) {
        this.client = client;
        this.session = session;
        this.inProcess = inProcess;
        recorder = services.recorder();
        room = services.world().room();
        room.take(Cost.SESSION_LOG, 1);
        item = new Item(recorder, Item.Kind.SESSION, this::write);
    }

    /** Takes the fields that follow the client's id. */
    static SessionLog restore(UUID client, Item.Saved saved, Services services) {
        Decoder in = saved.fields();
        Outcome outcome = Outcome.read(in);
        var log = new SessionLog(client, outcome.session(), in.bool(), services);
        log.item.succeed(saved);
        log.applied = outcome.applied();
        log.value = outcome.value();
        log.refused.addAll(outcome.refused());
        for (long queueId : in.list(Decoder::number)) {
            Queue queue = services.queues().withId(queueId);
            if (queue != null) {
                log.replayQueues.add(queue);
            }
        }
        return log;
    }

    private void write(Encoder out) {
        outcome().write(out.uuid(client));
        out.bool(inProcess).list(replayQueues, (queue, to) -> to.number(queue.id()));
    }

    /** Notes a change that a restart would undo anyway. */
    void appliedInMemory(long number) {
        applied = number;
        value = 0;
    }

    void applied(long number, long answer) {
        applied = number;
        value = answer;
        item.save();
        position = recorder.position();
    }

    void refused(long number, ErrorCode code) {
        if (refused.size() >= REFUSALS_MAX) {
            throw Decoder.malformed("the client has left " + REFUSALS_MAX + " refusals unread");
        }
        refused.add(new Outcome.Refusal(number, code));
    }

    void refusalsSeen(long through) {
        refused.removeIf(refusal -> refusal.number() <= through);
    }

    /** Makes the session's next answer wait until this position is durable. */
    void dependOn(long needed) {
        position = Math.max(position, needed);
    }

    void acknowledged(long at) {
        acknowledgedAt = at;
    }

    /** Makes the next answer wait for the acknowledgements too, which otherwise hold nothing up. */
    void dependOnAcknowledgements() {
        dependOn(acknowledgedAt);
    }

    long position() {
        return position;
    }

    long mayReplayOn(Queue queue) {
        if (replayQueues.add(queue)) {
            replayQueues.removeIf(Queue::isDeleted);
            item.save();
            replayQueuesSavedAt = recorder.position();
        }
        return replayQueuesSavedAt;
    }

    void forgetReplayQueues() {
        if (!replayQueues.isEmpty()) {
            replayQueues.clear();
            item.save();
        }
    }

    void delete() {
        item.delete();
        room.take(Cost.SESSION_LOG, -1);
    }

    Outcome outcome() {
        return new Outcome(session, applied, value, List.copyOf(refused));
    }

    int session() {
        return session;
    }

    boolean isInProcess() {
        return inProcess;
    }

    Set<Queue> replayQueues() {
        return replayQueues;
    }
}
