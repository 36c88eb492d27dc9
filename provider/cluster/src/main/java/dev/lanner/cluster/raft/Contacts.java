package dev.lanner.cluster.raft;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** What came of the last call to each member. Any thread may use it. */
public final class Contacts {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Map<String, Contact> byId = new ConcurrentHashMap<>();
    private volatile boolean anyFull;

    /**
     * One member.
     *
     * @param index the last entry that it is known to have flushed
     * @param full whether its disk is
     * @param fault empty if the call succeeded
     */
    public record Contact(long index, long heardNanos, boolean full, String fault) {
        public boolean isFresh() {
            return fault.isEmpty() && System.nanoTime() - heardNanos < FRESH_NANOS;
        }
    }

    public Contact of(String id) {
        return byId.getOrDefault(id, new Contact(-1, 0, false, "it has not answered yet"));
    }

    boolean isAnyFull() {
        return anyFull;
    }

    void flushed(String id, long index, boolean full) {
        byId.put(id, new Contact(index, System.nanoTime(), full, ""));
        if (full || anyFull) {
            anyFull = byId.values().stream().anyMatch(Contact::full);
        }
    }

    void failed(String id, IOException cause) {
        byId.put(id, new Contact(of(id).index(), 0, false, String.valueOf(cause.getMessage())));
    }
}
