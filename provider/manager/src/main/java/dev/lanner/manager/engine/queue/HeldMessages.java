package dev.lanner.manager.engine.queue;

import dev.lanner.manager.engine.base.Memory;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages of one queue that consumers, transactions or tools hold. They stay in memory, and are in no view. */
final class HeldMessages {
    /** A table that has grown beyond this is not kept, or each queue would keep that of its largest transaction. */
    private static final int KEPT_ROOM_FOR = 8_192;

    private final Memory memory;
    private Map<Long, Message> byKey = new HashMap<>();
    private boolean large;

    HeldMessages(Memory memory) {
        this.memory = memory;
    }

    void add(Message message) {
        byKey.put(message.key, message);
        large |= byKey.size() > KEPT_ROOM_FOR;
        memory.pin(1, message.headBytes());
    }

    /** Returns whether it was held. */
    boolean remove(Message message) {
        if (byKey.remove(message.key) == null) {
            return false;
        }
        memory.pin(-1, -message.headBytes());
        if (large && byKey.isEmpty()) {
            byKey = new HashMap<>();
            large = false;
        }
        return true;
    }

    @Nullable
    Message get(long key) {
        return byKey.get(key);
    }

    boolean isEmpty() {
        return byKey.isEmpty();
    }

    Set<Long> keys() {
        return Set.copyOf(byKey.keySet());
    }

    Stream<Message> stream() {
        return byKey.values().stream();
    }
}
