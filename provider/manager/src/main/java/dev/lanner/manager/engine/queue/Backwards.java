package dev.lanner.manager.engine.queue;

import dev.lanner.manager.store.Query;
import java.util.Set;
import java.util.function.LongConsumer;

/** Finds the message before a key. Views only look ahead, so a step back is this and then a look from there. */
public final class Backwards {
    private static final int PAGE_KEYS = 64;

    private Backwards() {}

    /**
     * Answers with the highest key below this one whose message was available, or with 0.
     *
     * @param readAhead keys that count as available although a consumer holds them
     */
    public static void keyBefore(Queue queue, long below, Set<Long> readAhead, LongConsumer answer) {
        long inMemory = Math.max(
                queue.front().keyBefore(below),
                readAhead.stream()
                        .mapToLong(key -> key)
                        .filter(key -> key < below)
                        .max()
                        .orElse(0));
        queue.coldReads().read(new Query.KeysBefore(queue.shelves().ready(), below, PAGE_KEYS), (keys, changed) -> {
            long found = Math.max(
                    inMemory,
                    keys.stream()
                            .filter(key -> queue.heldMessage(key) == null)
                            .findFirst()
                            .orElse(0L));
            if (keys.size() == PAGE_KEYS && found < keys.get(PAGE_KEYS - 1)) {
                keyBefore(queue, keys.get(PAGE_KEYS - 1), readAhead, answer);
            } else {
                answer.accept(found);
            }
        });
    }
}
