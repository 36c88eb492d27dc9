package dev.lanner.manager.engine.queue;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A queue with its subqueues and its journal. A system queue is alone in its family. */
public final class Family {
    private final Queue main;
    private final Map<String, Queue> children = new TreeMap<>();

    /** The size of the messages that prepared XA branches will send here. */
    long promisedBytes;

    /** The messages that open transactions will send here. */
    private long openSends;

    Family(Queue main) {
        this.main = main;
    }

    public Queue main() {
        return main;
    }

    /** The subqueues and the journal, in order of name. */
    public Collection<Queue> children() {
        return children.values();
    }

    public @Nullable Queue child(String suffix) {
        return children.get(suffix);
    }

    public void countOpenSend(int sign) {
        openSends += sign;
    }

    /** Whether a transaction, open or prepared, has sent to it. */
    public boolean expectsMessages() {
        return openSends > 0 || promisedBytes > 0;
    }

    /** What counts against the queue's quota. */
    public long bytes() {
        long bytes = main.totals().bytes() + promisedBytes;
        for (Queue child : children.values()) {
            bytes += child.name().isJournal() ? 0 : child.totals().bytes();
        }
        return bytes;
    }

    void add(Queue child) {
        children.put(child.name().suffix(), child);
    }

    void remove(Queue child) {
        children.remove(child.name().suffix(), child);
    }
}
