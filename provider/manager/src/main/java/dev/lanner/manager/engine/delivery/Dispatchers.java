package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import java.util.HashMap;
import java.util.Map;

/** The dispatcher of each queue that has a consumer or a browser. */
public final class Dispatchers {
    private final Queues queues;
    private final World world;
    private final int consumersMax;
    private final Census census = new Census();
    private final Map<Queue, Dispatcher> byQueue = new HashMap<>();

    /** What the dispatchers count together. */
    static final class Census {
        int consumers;
    }

    public Dispatchers(Queues queues, World world, int consumersMax) {
        this.consumersMax = consumersMax;
        this.queues = queues;
        this.world = world;
    }

    /** Comes before anything is made or replaced for a new consumer. */
    public void checkRoomForConsumer() {
        if (census.consumers >= consumersMax) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The queue manager has %d consumers, which is its limit. Close those that are not in use, or raise the limit."
                            .formatted(consumersMax));
        }
    }

    public Consumer subscribe(Queue queue, ConsumerOperation.Subscribe subscribe, Holder holder) {
        String selector = subscribe.membership() == null ? subscribe.selector() : ""; // A topic applies it at the send.
        return of(queue).subscribe(subscribe, selector, holder);
    }

    public Browse browse(Queue queue, MessageOperation.Browse browse, Browse.Reader reader, Trail trail) {
        Selector selector = Selector.parse(browse.way() == MessageOperation.Way.PREVIOUS ? "" : browse.selector());
        return of(queue).browse(selector, browse, reader, trail);
    }

    /** Whether it has a consumer or a browser. */
    public boolean isOpen(Queue queue) {
        Dispatcher dispatcher = byQueue.get(queue);
        return dispatcher != null && !dispatcher.isUnused();
    }

    public void recallReadAhead(Queue queue) {
        Dispatcher dispatcher = byQueue.get(queue);
        if (dispatcher != null) {
            dispatcher.recallAll();
        }
    }

    public boolean hasConsumers(Queue queue) {
        Dispatcher dispatcher = byQueue.get(queue);
        return dispatcher != null && !dispatcher.groups().isEmpty();
    }

    /** Whether it has a consumer that would not count as one with this new one. */
    public boolean hasRival(Queue queue, Access access, Holder holder) {
        Dispatcher dispatcher = byQueue.get(queue);
        return dispatcher != null && dispatcher.consumers().anyMatch(each -> !each.countsAsOneWith(access, holder));
    }

    public int consumers() {
        return census.consumers;
    }

    public int consumersOf(Queue queue) {
        Dispatcher dispatcher = byQueue.get(queue);
        return dispatcher == null ? 0 : (int) dispatcher.consumers().count();
    }

    /** Whether the queue has messages ready that none of its consumers' selectors accepts, and no others. */
    public boolean selectorsMatchNothing(Queue queue) {
        Dispatcher dispatcher = byQueue.get(queue);
        return dispatcher != null
                && dispatcher.groups().stream()
                        .allMatch(group ->
                                !group.selector.isEmpty() && group.view.isComplete() && group.view.first() == null);
    }

    /** Serves the consumers of every queue that has changed. An outgoing one goes to the forwarder too. */
    public void run(java.util.function.Consumer<Queue> forwarder) {
        for (Queue queue = queues.nextChanged(); queue != null; queue = queues.nextChanged()) {
            if (queue.name().isOutgoing()) {
                forwarder.accept(queue);
            }
            Dispatcher dispatcher = byQueue.get(queue);
            if (dispatcher != null) {
                dispatcher.run();
                if (dispatcher.isUnused()) {
                    byQueue.remove(queue);
                }
            }
        }
    }

    private Dispatcher of(Queue queue) {
        return byQueue.computeIfAbsent(queue, key -> new Dispatcher(queue, queues.fates(), census, world));
    }
}
