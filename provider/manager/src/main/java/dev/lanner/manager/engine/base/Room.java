package dev.lanner.manager.engine.base;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;

/**
 * The part of the heap for everything that has a {@link Cost}. None of it can be evicted, so when there is no room the
 * next one is refused. The last eighth is for those who have little, so that one greedy client does not stop the others.
 */
public final class Room {
    /** A transaction or a session that holds fewer messages has little. */
    private static final int FEW_MESSAGES = 512;

    private final long bytesMax;
    private final long greedyBytesMax;
    private long clientBytes;
    private long queueBytes;
    private long messageBytes;

    public Room(long bytesMax) {
        this.bytesMax = bytesMax;
        greedyBytesMax = bytesMax - bytesMax / 8;
    }

    /** A negative count gives room back. */
    public void take(Cost cost, long count) {
        long bytes = count * cost.bytes;
        switch (cost) {
            case MESSAGE -> messageBytes += bytes;
            case QUEUE -> queueBytes += bytes;
            default -> clientBytes += bytes;
        }
    }

    /** A store may have more queues than a smaller heap allows. They never lock out those who could delete them. */
    public boolean isLeft(boolean forModest) {
        return Math.min(queueBytes, greedyBytesMax) + clientBytes + messageBytes
                < (forModest ? bytesMax : greedyBytesMax);
    }

    /** Throws unless there is room. The refusal starts with the outcome, such as "The queue was not created". */
    public void check(boolean forModest, String outcome) {
        if (!isLeft(forModest)) {
            throw full(ErrorCode.LIMIT_EXCEEDED, outcome);
        }
    }

    /** Whether one who holds so many messages may have another. The first is part of a session's cost. */
    public boolean isLeftBeside(int messages) {
        return messages == 0 || isLeft(messages < FEW_MESSAGES);
    }

    /** A transaction of fewer messages fits once others have finished theirs. */
    public long fairShareOfMessages() {
        return bytesMax / 2 / Cost.MESSAGE.bytes;
    }

    public boolean isHalfFullOfMessages() {
        return messageBytes >= greedyBytesMax / 2;
    }

    public LannerException full(ErrorCode code, String outcome) {
        return new LannerException(
                code,
                ("%s. The queue manager's heap allows %d KiB for what its clients have open, and that is used up: %d KiB by"
                                + " connections, sessions, consumers and XA branches, %d KiB by queues, and %d KiB by %d"
                                + " uncommitted messages. Close, delete or commit some, or raise its -Xmx.")
                        .formatted(
                                outcome,
                                bytesMax / 1024,
                                clientBytes / 1024,
                                queueBytes / 1024,
                                messageBytes / 1024,
                                messageBytes / Cost.MESSAGE.bytes));
    }
}
