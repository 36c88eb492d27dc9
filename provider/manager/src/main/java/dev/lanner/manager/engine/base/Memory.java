package dev.lanner.manager.engine.base;

/** Counts the message bytes that the engine keeps, so that they stay within a budget at any backlog. */
public final class Memory {
    /** About what a message costs in objects, apart from its bytes. */
    public static final int MESSAGE_OVERHEAD = 200;

    private final long budget;
    private final Room room;
    private long cached;
    private long pinned;

    /** The budget applies once to cached messages, and once to the bytes of pinned ones. */
    public Memory(long budget, Room room) {
        this.budget = budget;
        this.room = room;
    }

    public Room room() {
        return room;
    }

    /** Counts messages that wait in a view, from which they can be evicted. */
    public void cache(long bytes) {
        cached += bytes;
    }

    public boolean isCacheFull() {
        return cached > budget;
    }

    /** For just after the views were halved. The floor lets a few largest parts stay under any budget. */
    public boolean isCacheStillCrowded() {
        return cached > Math.max(budget / 4 * 3, 4 * 1024 * 1024);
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
        room.take(Cost.MESSAGE, messages);
        pinned += bytes;
    }

    /** Comes first, so that what applications already have never crowds out read-ahead. */
    public boolean shouldShedPinnedBytes() {
        return pinned > budget / 2;
    }

    public boolean tooManyBytesPinned() {
        return pinned > budget;
    }

    /** From here on nothing is read ahead, and a delivery's bytes are not kept. */
    public boolean farTooManyBytesPinned() {
        return pinned > budget + budget / 4;
    }
}
