package dev.lanner.manager.engine.base;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.store.Contents;

/** Numbers that are never given out twice. The busy ones are reserved on disk far ahead, so using one costs no write. */
public final class Counters {
    private static final long RESERVATION = 1L << 30;

    private final Recorder recorder;
    private final Item item;
    private final long firstMessageIdOfRun;
    private long nextMessageId = 1;
    private long messageIdsReserved;
    private long nextSequence = 1;
    private long sequencesReserved;
    private long nextName = 1;
    private long forgottenBelow;
    private long reservedAt;

    public Counters(Recorder recorder, Contents contents) {
        this.recorder = recorder;
        item = new Item(recorder, Item.Kind.COUNTERS, this::write);
        for (Item.Saved saved : Item.Kind.COUNTERS.in(contents)) {
            item.succeed(saved);
            nextMessageId = saved.fields().number();
            nextSequence = saved.fields().number();
            nextName = saved.fields().number();
            forgottenBelow = saved.fields().number();
        }
        firstMessageIdOfRun = nextMessageId;
        reserve();
    }

    /** The first id of a block. It may be given out once {@link #reservedAt} is durable. */
    public long grantMessageIds() {
        long first = nextMessageId;
        nextMessageId += Response.Welcome.ID_BLOCK;
        if (nextMessageId > messageIdsReserved) {
            reserve();
        }
        return first;
    }

    /** An id for a message that the queue manager makes itself. */
    public long nextMessageId() {
        if (nextMessageId >= messageIdsReserved) {
            reserve();
        }
        return nextMessageId++;
    }

    public long reservedAt() {
        return reservedAt;
    }

    public boolean grantedInThisRun(long messageId) {
        return messageId >= firstMessageIdOfRun;
    }

    /** Orders arrivals. */
    public long nextSequence() {
        if (nextSequence >= sequencesReserved) {
            reserve();
        }
        return nextSequence++;
    }

    /** Every later arrival has this sequence number or a higher one. */
    public long peekSequence() {
        return nextSequence;
    }

    /** The first of so many consecutive ids for queues and shelves. */
    public long nextNames(int count) {
        item.save();
        nextName += count;
        return nextName - count;
    }

    /** Notes that a client was forgotten. It could be any that has been granted message ids so far. */
    public void clientForgotten() {
        forgottenBelow = nextMessageId;
        item.save();
    }

    /** A client whose first message id is below this may have been forgotten. */
    public long forgottenBelow() {
        return forgottenBelow;
    }

    private void reserve() {
        messageIdsReserved = nextMessageId + RESERVATION;
        sequencesReserved = nextSequence + RESERVATION;
        item.save();
        reservedAt = recorder.position();
    }

    private void write(Encoder out) {
        out.number(messageIdsReserved)
                .number(sequencesReserved)
                .number(nextName)
                .number(forgottenBelow);
    }
}
