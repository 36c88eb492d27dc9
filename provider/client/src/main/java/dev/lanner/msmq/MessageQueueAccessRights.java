package dev.lanner.msmq;

import dev.lanner.core.wire.Right;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/**
 * MSMQ's rights on a queue, as flags that {@link #or} combines. Any right lets a user read the queue's properties, and
 * only {@link #CHANGE_QUEUE_PERMISSIONS} its permissions, so the two {@code GET} flags add nothing.
 */
public record MessageQueueAccessRights(int flags) {
    public static final MessageQueueAccessRights DELETE_MESSAGE = new MessageQueueAccessRights(0x1);
    public static final MessageQueueAccessRights PEEK_MESSAGE = new MessageQueueAccessRights(0x2);
    public static final MessageQueueAccessRights WRITE_MESSAGE = new MessageQueueAccessRights(0x4);
    public static final MessageQueueAccessRights DELETE_JOURNAL_MESSAGE = new MessageQueueAccessRights(0x8);
    public static final MessageQueueAccessRights SET_QUEUE_PROPERTIES = new MessageQueueAccessRights(0x10);
    public static final MessageQueueAccessRights GET_QUEUE_PROPERTIES = new MessageQueueAccessRights(0x20);
    public static final MessageQueueAccessRights DELETE_QUEUE = new MessageQueueAccessRights(0x10000);
    public static final MessageQueueAccessRights GET_QUEUE_PERMISSIONS = new MessageQueueAccessRights(0x20000);
    public static final MessageQueueAccessRights CHANGE_QUEUE_PERMISSIONS = new MessageQueueAccessRights(0x40000);
    public static final MessageQueueAccessRights TAKE_QUEUE_OWNERSHIP = new MessageQueueAccessRights(0x80000);

    public static final MessageQueueAccessRights RECEIVE_MESSAGE = DELETE_MESSAGE.or(PEEK_MESSAGE);
    public static final MessageQueueAccessRights RECEIVE_JOURNAL_MESSAGE = DELETE_JOURNAL_MESSAGE.or(PEEK_MESSAGE);
    public static final MessageQueueAccessRights GENERIC_WRITE = new MessageQueueAccessRights(0x20024);
    public static final MessageQueueAccessRights GENERIC_READ = new MessageQueueAccessRights(0x2002B);
    public static final MessageQueueAccessRights FULL_CONTROL = new MessageQueueAccessRights(0xF003F);

    public MessageQueueAccessRights or(MessageQueueAccessRights other) {
        return new MessageQueueAccessRights(flags | other.flags);
    }

    /** Throws where Lanner's rights would allow more than these do, or where they would change nothing. */
    Set<Right> toRights(boolean allowing) {
        if (allowing && hasAny(DELETE_MESSAGE.or(DELETE_JOURNAL_MESSAGE)) && !hasAny(PEEK_MESSAGE)) {
            throw unsupported("Whoever may remove messages may read them too. Add PEEK_MESSAGE if that is meant");
        }
        Set<Right> rights = EnumSet.noneOf(Right.class);
        Map.of(
                        Right.SEND,
                        WRITE_MESSAGE,
                        Right.PEEK,
                        PEEK_MESSAGE,
                        Right.RECEIVE,
                        DELETE_MESSAGE,
                        Right.JOURNAL,
                        DELETE_JOURNAL_MESSAGE,
                        Right.PROPERTIES,
                        SET_QUEUE_PROPERTIES,
                        Right.PERMISSIONS,
                        CHANGE_QUEUE_PERMISSIONS.or(TAKE_QUEUE_OWNERSHIP),
                        Right.DELETE,
                        DELETE_QUEUE)
                .forEach((right, theirs) -> {
                    if (hasAny(theirs)) {
                        rights.add(right);
                    }
                });
        if (rights.isEmpty()) {
            throw unsupported(
                    "The flags 0x%X hold no right that can be set by itself. Any other right shows the queue's properties"
                            .formatted(flags));
        }
        return rights;
    }

    private boolean hasAny(MessageQueueAccessRights others) {
        return (flags & others.flags) != 0;
    }

    private static MessageQueueException unsupported(String cause) {
        return new MessageQueueException(MessageQueueErrorCode.UNSUPPORTED_OPERATION, cause + ". Nothing was changed.");
    }
}
