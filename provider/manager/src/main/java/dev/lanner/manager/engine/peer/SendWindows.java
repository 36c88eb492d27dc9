package dev.lanner.manager.engine.peer;

import dev.lanner.manager.engine.base.Memory;

/** What all links have on their way, which sits in buffers until a peer reads it. Each link may always have a little. */
final class SendWindows {
    /** It keeps a link with 50 ms of delay full at 300 MB a second. */
    private static final long BYTES_MAX = 16 * 1024 * 1024;

    private static final long BYTES_MIN = 64 * 1024;

    private final Memory memory;
    private long total;

    SendWindows(Memory memory) {
        this.memory = memory;
    }

    /** A negative number takes bytes off. */
    void add(long bytes) {
        total += bytes;
    }

    /** No link takes more than half of what all may have, so one that stalls does not slow the rest. */
    boolean hasRoomBeside(long ofLink) {
        boolean isShort = total >= memory.viewBytesMax() || !memory.room().isLeft(false) || memory.tooManyBytesPinned();
        return ofLink < BYTES_MIN || (!isShort && ofLink < Math.min(BYTES_MAX, memory.viewBytesMax() / 2));
    }
}
