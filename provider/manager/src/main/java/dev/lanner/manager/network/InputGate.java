package dev.lanner.manager.network;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Bounds what one port has read and not yet stored. A large frame needs a place before more than its start is read, and
 * links get places in turn. Only the port's event loop touches it.
 */
final class InputGate {
    /** A frame up to this size needs no place. It is also the size of a read while the gate is busy. */
    static final int SMALL_BYTES = 8 * 1024;

    private final long bytesMax;
    private final Map<Sender, Integer> inside = new HashMap<>();
    private final Map<Sender, Integer> line = new LinkedHashMap<>();
    private long bytes;
    private int waitingForStore;

    /** A link with a large frame. */
    interface Sender {
        void admitted(int bytes);
    }

    InputGate(long bytesMax) {
        this.bytesMax = bytesMax;
    }

    /** Admits the sender now or later. It does nothing for one that has asked already. */
    void ask(Sender sender, int wanted) {
        if (!inside.containsKey(sender) && line.putIfAbsent(sender, wanted) == null) {
            admit();
        }
    }

    /** Gives up the sender's place, inside or in the line. */
    void leave(Sender sender) {
        if (!inside.isEmpty()) {
            line.remove(sender);
            Integer freed = inside.remove(sender);
            bytes -= freed == null ? 0 : freed;
            admit();
        }
    }

    void countWaitingForStore(int change) {
        waitingForStore += change;
    }

    boolean hasLine() {
        return !line.isEmpty();
    }

    /** Whether a link is likely to be stopped after its next read, and then to keep what it has read. */
    boolean isBusy() {
        return hasLine() || waitingForStore > 0;
    }

    private void admit() {
        while (hasLine() && bytes < bytesMax) {
            Sender first = line.keySet().iterator().next();
            int wanted = line.getOrDefault(first, 0);
            line.remove(first);
            inside.put(first, wanted);
            bytes += wanted;
            first.admitted(wanted);
        }
    }
}
