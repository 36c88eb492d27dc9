package dev.lanner.manager.engine.peer;

import dev.lanner.core.name.QueueName;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.store.Contents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The peer to which each outgoing queue has begun to transmit. The queue keeps to it until it is empty, whatever the
 * routes say meanwhile, because only that peer can tell a resend from a new message.
 */
final class Routes {
    private final Peers peers;
    private final Recorder recorder;
    private final Map<Queue, Taken> taken = new LinkedHashMap<>();

    private record Taken(String peer, Item item) {}

    Routes(Contents contents, Peers peers, Queues queues, Recorder recorder) {
        this.peers = peers;
        this.recorder = recorder;
        for (Item.Saved saved : Item.Kind.ROUTE.in(contents)) {
            Queue queue = Objects.requireNonNull(queues.withId(saved.fields().number()));
            add(queue, saved.fields().text()).succeed(saved);
        }
        queues.onDelete(this::release);
    }

    static QueueName.Outgoing addressOf(Queue queue) {
        return (QueueName.Outgoing) queue.name().address();
    }

    @Nullable
    Peer nextHop(Queue queue) {
        Taken route = taken.get(queue);
        return route == null ? peers.nextHop(addressOf(queue).host()) : peers.named(route.peer());
    }

    void take(Queue queue, Peer peer) {
        if (!taken.containsKey(queue)) {
            add(queue, peer.name()).save();
        }
    }

    /** The streams in which this peer may yet see a message again. */
    List<Long> streamsTo(Peer peer) {
        return taken.entrySet().stream()
                .filter(route -> route.getValue().peer().equals(peer.name()))
                .map(route -> route.getKey().id())
                .toList();
    }

    void releaseEmpty() {
        taken.keySet().stream().filter(Routes::isEmpty).toList().forEach(this::release);
    }

    /** A purged queue's messages are not counted, but those in flight still wait for their answer. */
    static boolean isEmpty(Queue queue) {
        return queue.totals().messages() == 0 && !queue.holdsAny();
    }

    private Item add(Queue queue, String peer) {
        var item = new Item(
                recorder, Item.Kind.ROUTE, out -> out.number(queue.id()).text(peer));
        taken.put(queue, new Taken(peer, item));
        return item;
    }

    private void release(Queue queue) {
        Taken route = taken.remove(queue);
        if (route != null) {
            route.item().delete();
        }
    }
}
