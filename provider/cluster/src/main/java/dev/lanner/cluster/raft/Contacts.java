package dev.lanner.cluster.raft;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** What came of the last call to each member. Any thread may use it. */
public final class Contacts {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Map<String, Contact> byId = new ConcurrentHashMap<>();

    /**
     * One member.
     *
     * @param index the last entry that it is known to have flushed
     * @param fault empty if the call succeeded
     */
    public record Contact(long index, long heardNanos, String fault) {
        public boolean isFresh() {
            return fault.isEmpty() && System.nanoTime() - heardNanos < FRESH_NANOS;
        }
    }

    public Contact of(String id) {
        return byId.getOrDefault(id, new Contact(-1, 0, "it has not answered yet"));
    }

    void flushed(String id, long index) {
        byId.put(id, new Contact(index, System.nanoTime(), ""));
    }

    void failed(String id, IOException cause) {
        byId.put(id, new Contact(of(id).index(), 0, String.valueOf(cause.getMessage())));
    }
}
