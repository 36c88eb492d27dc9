package dev.lanner.msmq;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a live queue, and can remove messages on the way. At the end it starts again from the head.
 *
 * <pre>{@code
 * try (MessageEnumerator messages = queue.getMessageEnumerator()) {
 *     while (messages.moveNext()) {
 *         if (messages.getCurrent().getLabel().equals("stale")) {
 *             messages.removeCurrent();
 *         }
 *     }
 * }
 * }</pre>
 *
 * <p>If another receiver takes the current message, {@link #getCurrent} and {@link #removeCurrent()} throw {@link
 * MessageQueueErrorCode#MESSAGE_ALREADY_RECEIVED}. Catch it, and go on with {@link #moveNext()}.
 */
public final class MessageEnumerator implements AutoCloseable {
    private final Handle handle;
    private final boolean endsAfterRemoval;
    private Cursor cursor;
    private boolean started;

    MessageEnumerator(Handle handle, boolean endsAfterRemoval) {
        this.handle = handle;
        this.endsAfterRemoval = endsAfterRemoval;
        this.cursor = new Cursor(handle);
    }

    /** False, without waiting, if there is no further message. */
    public boolean moveNext() {
        return moveNext(Duration.ZERO);
    }

    public boolean moveNext(Duration timeout) {
        boolean ended = started && !cursor.isResting() && endsAfterRemoval;
        PeekAction action = cursor.isResting() ? PeekAction.NEXT : PeekAction.CURRENT;
        started = !ended && cursor.peek(action, timeout, false) != null;
        if (!started) {
            reset();
        }
        return started;
    }

    /** Peeks afresh each time, so it throws if someone has taken the message. After a removal it is the next one. */
    public Message getCurrent() {
        if (!started) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_CURSOR_ACTION, "There is no current message. Call moveNext() first.");
        }
        return handle.inTime(cursor.peek(PeekAction.CURRENT, Duration.ZERO, true), Duration.ZERO);
    }

    /** Receives the current message. Null before the first {@link #moveNext}. */
    public @Nullable Message removeCurrent() {
        return removeCurrent(Duration.ZERO);
    }

    public @Nullable Message removeCurrent(Duration timeout) {
        return removeCurrent(timeout, Unspecified.MODE);
    }

    public @Nullable Message removeCurrent(TransactionMode transaction) {
        return removeCurrent(Duration.ZERO, transaction);
    }

    public @Nullable Message removeCurrent(Duration timeout, TransactionMode transaction) {
        return started ? handle.inTime(cursor.receive(timeout, transaction, Handle.ALWAYS), timeout) : null;
    }

    /** Goes back to before the first message. */
    public void reset() {
        started = false;
        cursor = new Cursor(handle);
    }

    @Override
    public void close() {
        reset();
    }
}
