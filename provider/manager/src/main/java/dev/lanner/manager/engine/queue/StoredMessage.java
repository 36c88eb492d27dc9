package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.store.Entry;

/** What an entry says of its message, for the tools that work on a store without an engine. */
public final class StoredMessage {
    private final Entry entry;
    private final MessageState state = new MessageState();
    private final long lookupId;
    private final int flagsAt;

    public StoredMessage(Entry entry) {
        this.entry = entry;
        var in = new Decoder(entry.state());
        lookupId = entry.shelf() == InDoubt.SHELF ? InDoubt.readKeyInQueue(in) : entry.key();
        flagsAt = in.position();
        state.readState(in);
    }

    /** An entry for a message of one part whose own is lost. It has no timers, and asks for nothing. */
    public static Entry entryFor(MessageView view, long id, long shelf, long sequence, long body, int bytes) {
        var state = new MessageState();
        state.flags = MessageState.RESTORED;
        state.arrivedAt = Math.max(0, view.timestamp());
        var out = new Encoder(32);
        state.writeState(out);
        long key = Message.keyOf(view.priority(), sequence);
        return new Entry(
                id, shelf, key, new long[] {body}, bytes, 0, view.idTag(), view.correlationTag(), out.toBytes());
    }

    /** The same entry with other ids, marked so that its message is delivered flagged as redelivered. */
    public Entry restored(long id, long[] bodies) {
        var in = new Decoder(entry.state());
        var out = new Encoder(entry.state().length + 16).raw(in.raw(flagsAt), 0, flagsAt);
        out.number(in.count() | MessageState.RESTORED).raw(entry.state(), in.position(), in.remaining());
        return new Entry(
                id,
                entry.shelf(),
                entry.key(),
                bodies,
                entry.bytes(),
                entry.wakeAt(),
                entry.idTag(),
                entry.correlationTag(),
                out.toBytes());
    }

    /** Its key in its queue. For a send in a prepared branch, the sequence number in it is still 0. */
    public long lookupId() {
        return lookupId;
    }

    public long sequence() {
        return entry.key() & ((1L << MessageRef.SEQUENCE_BITS) - 1);
    }

    public boolean isExpress() {
        return state.has(MessageState.EXPRESS);
    }

    /** Whether it looks like an entry of a queue's second shelf. */
    public boolean isWaiting() {
        return entry.wakeAt() != 0 && entry.wakeAt() <= state.dueAt;
    }

    public int attempts() {
        return state.attempts;
    }

    public Reason reason() {
        return state.reason;
    }

    /** On the wall clock. 0 if it has not reached a queue. */
    public long arrivedMillis() {
        return state.arrivedAt == 0 ? 0 : state.arrivedAt - state.aheadOfWall;
    }

    /** Empty unless the sender had logged in. */
    public String sender() {
        return state.sender.user();
    }

    /** Whether its sender had logged in to this queue manager. */
    public boolean isFromUser() {
        return state.sender.isAuthenticated() && state.origin.isEmpty();
    }
}
