package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A place in a queue, for {@link MessageQueue#peek(Duration, Cursor, PeekAction)} and
 * {@link MessageQueue#receive(Duration, Cursor)}. It moves only forward, locks nothing, and sees the live queue.
 *
 * <pre>{@code
 * try (Cursor cursor = queue.createCursor()) {
 *     Message message = queue.peek(Duration.ZERO, cursor, PeekAction.CURRENT);
 *     while (!message.getLabel().equals("wanted")) {
 *         message = queue.peek(Duration.ZERO, cursor, PeekAction.NEXT); // IO_TIMEOUT at the end.
 *     }
 *     queue.receive(Duration.ZERO, cursor);
 * }
 * }</pre>
 */
public final class Cursor implements AutoCloseable {
    private final Handle handle;

    /** The lookup id of the last message that it reached, or 0. */
    private long at;

    /** Whether it rests on that message, rather than just after it. */
    private boolean resting;

    private boolean closed;

    Cursor(Handle handle) {
        this.handle = handle;
    }

    /** A cursor holds nothing in the queue manager, so this only ends its use. */
    @Override
    public void close() {
        closed = true;
    }

    Cursor on(Handle user) {
        if (closed || !handle.equals(user)) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.INVALID_HANDLE,
                    closed ? "The cursor is closed." : "The cursor was created by another queue object.");
        }
        return this;
    }

    boolean isResting() {
        return resting;
    }

    /** Null if there is no message in time. */
    @Nullable
    Message peek(PeekAction action, Duration timeout, boolean withBody) {
        Duration wait = Deadline.checked(timeout);
        if (required(action, "action") == PeekAction.CURRENT && resting) {
            return stillThere(handle.peek(MessageLookupAction.CURRENT, at, withBody));
        }
        if (action == PeekAction.NEXT && !resting) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_CURSOR_ACTION,
                    "The cursor is on no message, so there is no next one. Peek with CURRENT first.");
        }
        Message next = handle.peek("", at, wait, withBody);
        resting = next != null;
        return reached(next);
    }

    @Nullable
    Message receive(Duration timeout, TransactionMode transaction, BooleanSupplier claim) {
        Deadline deadline = Deadline.after(timeout);
        Message message = resting
                ? stillThere(handle.receive(at, transaction, claim))
                : handle.receiveFound(() -> handle.peek("", at, deadline.left(), false), deadline, transaction, claim);
        resting = false;
        return reached(message);
    }

    private @Nullable Message reached(@Nullable Message message) {
        if (message != null) {
            at = message.fetched().lookupId();
        }
        return message;
    }

    private Message stillThere(@Nullable Message message) {
        if (message == null) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.MESSAGE_ALREADY_RECEIVED,
                    "The cursor's message in '%s' has been taken or has expired. Peek with NEXT to go on."
                            .formatted(handle.name));
        }
        return message;
    }
}
