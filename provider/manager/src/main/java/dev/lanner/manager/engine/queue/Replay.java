package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.MessageRef;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Removes the messages that a returning client has acknowledged, wherever they are, unless someone holds them now. */
public final class Replay {
    private static final int SLICE_KEYS = 1024;

    private final Fates fates;
    private final Runnable whenDone;
    private int readsUnderWay = 1;

    private Replay(Fates fates, Runnable whenDone) {
        this.fates = fates;
        this.whenDone = whenDone;
    }

    public static void start(
            List<MessageRef> acknowledged, Queues queues, Predicate<Queue> allowed, Runnable whenDone) {
        Map<Long, List<Long>> keysByQueue = acknowledged.stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        MessageRef::queueId,
                        TreeMap::new,
                        Collectors.mapping(MessageRef::lookupId, Collectors.toList())));
        var replay = new Replay(queues.fates(), whenDone);
        keysByQueue.forEach((queueId, keys) -> {
            Queue queue = queues.withId(queueId);
            for (int from = 0; queue != null && allowed.test(queue) && from < keys.size(); from += SLICE_KEYS) {
                replay.remove(queue, keys.subList(from, Math.min(keys.size(), from + SLICE_KEYS)));
            }
        });
        replay.readDone();
    }

    private void remove(Queue queue, List<Long> keys) {
        keys.forEach(
                key -> queue.front().inMemoryOnly(key - 1, key).forEach(message -> fates.acknowledged(queue, message)));
        readsUnderWay++;
        queue.coldReads().read(new Query.Find(queue.shelves().all(), keys), (entries, changed) -> {
            for (Entry entry : entries) {
                if (!changed.outdates(entry) && queue.isAvailable(entry)) {
                    fates.acknowledged(queue, Message.stored(entry, null));
                }
            }
            List<Long> again = keys.stream().filter(changed::contains).toList();
            if (!again.isEmpty()) {
                remove(queue, again);
            }
            readDone();
        });
    }

    private void readDone() {
        if (--readsUnderWay == 0) {
            whenDone.run();
        }
    }
}
