package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Response;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The bytes of one link's responses that have yet to leave the process, and their share of those of all links. The engine
 * adds to it, and the transport takes from it on any thread.
 *
 * <p>The more that all links have, the less each may add. The last quarter is for links whose messages are small.
 */
public final class Backlog {
    private static final int LINK_BYTES_MAX = 4 * 1024 * 1024;
    private static final int SMALL_BYTES = 16 * 1024;
    private static final int FRAME_BYTES = 128;
    private static final int STATUS_BYTES = 512;

    private final AtomicLong all;
    private final long allMax;
    private final Runnable onFreed;
    private final AtomicLong own = new AtomicLong();
    private volatile boolean bulky;
    private volatile boolean awaited;

    /** A transport that queues responses. It must pass the weight of each to {@link #remove}, sent or not. */
    public interface Transport extends Link.Receiver {}

    Backlog(AtomicLong all, long allMax, Runnable onFreed) {
        this.onFreed = onFreed;
        this.all = all;
        this.allMax = allMax;
    }

    /** About its size on the wire, and a little more for the buffer that holds it. */
    public static int weightOf(Response response) {
        int bytes = 0;
        if (response instanceof Response.Delivery delivery) {
            bytes = delivery.message().head().length;
        } else if (response instanceof Response.Part part) {
            bytes = part.bytes().length;
        } else if (response instanceof Response.Page page) {
            bytes = page.messages().stream()
                    .mapToInt(each -> FRAME_BYTES + each.head().length)
                    .sum();
        } else if (response instanceof Response.Queues list) {
            bytes = list.queues().size() * STATUS_BYTES;
        } else if (response instanceof Response.Refused) {
            bytes = STATUS_BYTES;
        } else if (response instanceof Response.Answer) {
            bytes = 200 * STATUS_BYTES;
        }
        return FRAME_BYTES + bytes;
    }

    /** Returns whether a link that waits may now have room, so that the engine needs a turn. */
    public boolean remove(long bytes) {
        own.addAndGet(-bytes);
        long after = all.addAndGet(-bytes);
        boolean forOthers = fallsBelow(allMax, after, bytes) || fallsBelow(bulkyMax(), after, bytes);
        boolean freed = forOthers || (awaited && hasRoom());
        if (freed) {
            onFreed.run();
        }
        return freed;
    }

    /** Whether links that take nothing are holding others up. */
    public boolean isCrowded() {
        return all.get() >= bulkyMax();
    }

    void add(int bytes) {
        own.addAndGet(bytes);
        all.addAndGet(bytes);
        if (bytes > FRAME_BYTES && bulky != (bytes > SMALL_BYTES)) {
            bulky = bytes > SMALL_BYTES;
        }
    }

    boolean hasRoom() {
        long total = all.get();
        return total < (bulky ? bulkyMax() : allMax) && own.get() < (total < allMax / 2 ? LINK_BYTES_MAX : SMALL_BYTES);
    }

    void setAwaited(boolean value) {
        awaited = value;
    }

    private long bulkyMax() {
        return allMax - allMax / 4;
    }

    private static boolean fallsBelow(long limit, long after, long removed) {
        return after < limit && after + removed >= limit;
    }
}
