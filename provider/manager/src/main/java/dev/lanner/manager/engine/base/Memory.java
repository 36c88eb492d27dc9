package dev.lanner.manager.engine.base;

/** Counts the message bytes that the engine keeps, so that they stay within a budget at any backlog. */
public final class Memory {
    /** About what a message costs in objects, apart from its bytes. */
    public static final int MESSAGE_OVERHEAD = 200;

    private final long budget;
    private long cached;
    private long pinned;
    private long pinnedMessages;

    /** The budget applies once to cached messages, once to the bytes of pinned ones and twice to their objects. */
    public Memory(long budget) {
        this.budget = budget;
    }

    /** Counts messages that wait in a view, from which they can be evicted. */
    public void cache(long bytes) {
        cached += bytes;
    }

    public boolean isCacheFull() {
        return cached > budget;
    }

    public boolean hasCacheToSpare() {
        return cached < budget / 2;
    }

    /** The most that one view may cache. */
    public long viewBytesMax() {
        return budget / 2;
    }

    /** Counts messages that a consumer holds or a transaction has yet to publish. */
    public void pin(int messages, long bytes) {
        pinnedMessages += messages;
        pinned += bytes;
    }

    /** Comes first, so that what applications already have never crowds out read-ahead. */
    public boolean shouldShedPinnedBytes() {
        return pinned > budget / 2;
    }

    public boolean tooManyBytesPinned() {
        return pinned > budget;
    }

    public boolean tooManyMessagesPinned() {
        return pinnedMessages >= pinnedMessagesMax();
    }

    public boolean halfOfMessagesPinned() {
        return pinnedMessages >= pinnedMessagesMax() / 2;
    }

    public long pinnedMessagesMax() {
        return 2 * budget / MESSAGE_OVERHEAD;
    }
}
