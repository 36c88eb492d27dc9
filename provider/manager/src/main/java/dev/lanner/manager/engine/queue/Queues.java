package dev.lanner.manager.engine.queue;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Contents;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every queue, by name and by id. */
public final class Queues {
    private static final int QUEUES_MAX = 100_000;

    /** A poison or dead-letter queue has nowhere to move a message on to. */
    private static final QueueSettings LAST_STOP = QueueSettings.DEFAULT.withMaxAttempts(0);

    private final World world;
    private final Fates fates;
    private final Map<String, Queue> byName = new HashMap<>();
    private final NavigableSet<String> names = new TreeSet<>();
    private final Map<Long, Queue> byId = new LinkedHashMap<>();
    private final Set<Queue> changed = new LinkedHashSet<>();

    public Queues(Contents contents, World world) {
        this.world = world;
        fates = new Fates(this, world);
        Set<Long> strayShelves = new TreeSet<>(contents.shelves().keySet());
        strayShelves.remove(InDoubt.SHELF);
        for (Item.Saved saved : Item.Kind.QUEUE.in(contents)) {
            Queue queue = add(Queue.restore(saved, contents, world, this));
            queue.shelves().all().forEach(strayShelves::remove);
        }
        for (Item.Saved saved : Item.Kind.DELIVERY_MARKS.in(contents)) {
            Objects.requireNonNull(byId.get(saved.fields().number())).marks().restore(saved);
        }
        for (Item.Saved saved : Item.Kind.SWEEP.in(contents)) {
            Sweep.resume(saved, fates, world).forEach(strayShelves::remove);
        }
        if (!strayShelves.isEmpty()) {
            Sweep.clearStrays(List.copyOf(strayShelves), fates, world);
        }
        deadLetters();
    }

    public Fates fates() {
        return fates;
    }

    public Queue create(QueueName name, QueueSettings settings) {
        if (name.isPoison() || name.isSystem()) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Queue '%s' cannot be created: the queue manager makes it by itself.".formatted(name));
        }
        if (byName.containsKey(name.toString())) {
            throw new LannerException(
                    ErrorCode.QUEUE_EXISTS, "Queue '%s' already exists, and was left as it is.".formatted(name));
        }
        if (byId.size() >= QUEUES_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Queue '%s' was not created: the limit is %d queues. Delete some first."
                            .formatted(name, QUEUES_MAX));
        }
        return add(Queue.create(name, settings, world, this));
    }

    /** The queue with this name, in any spelling. */
    public Queue find(String spelling, boolean createIfMissing) {
        Queue known = byName.get(spelling);
        if (known != null) {
            return known;
        }
        QueueName name = QueueName.parse(spelling);
        Queue queue = byName.get(name.toString());
        if (queue != null) {
            return queue;
        }
        if (name.isPoison()) {
            return poisonOf(find(name.parent().toString(), createIfMissing));
        }
        if (createIfMissing && !name.isTemporary()) {
            return create(name, QueueSettings.DEFAULT);
        }
        throw notFound(name);
    }

    public @Nullable Queue withId(long id) {
        return byId.get(id);
    }

    public @Nullable Queue existingPoisonOf(Queue queue) {
        return isLastStop(queue) ? null : byName.get(queue.name().poison().toString());
    }

    /** The queues whose names follow this one, without subqueues. */
    public Stream<Queue> after(String name) {
        return names.tailSet(name, false).stream().map(next -> find(next, false));
    }

    /** Returns how many messages went. */
    public long purge(Queue queue) {
        long messages = queue.totals().messages();
        queue.storeDeadLettersToBe();
        queue.purge();
        return messages;
    }

    /** Returns how many messages went with the queue and its subqueue. */
    public long delete(Queue queue) {
        Queue poison = existingPoisonOf(queue);
        long messages = poison == null ? 0 : poison.totals().messages();
        messages += queue.totals().messages();
        List<Queue> doomed = poison == null ? List.of(queue) : List.of(queue, poison);
        doomed.forEach(Queue::storeDeadLettersToBe);
        for (Queue each : doomed) {
            each.delete();
            byName.remove(each.name().toString());
            names.remove(each.name().toString());
            byId.remove(each.id());
        }
        return messages;
    }

    /** The next queue whose consumers need another look, or null. */
    public @Nullable Queue nextChanged() {
        if (changed.isEmpty()) {
            return null;
        }
        Iterator<Queue> first = changed.iterator();
        Queue queue = first.next();
        first.remove();
        return queue;
    }

    /** Halves every view at once, so that the cost is spread over many arrivals. */
    public void keepWithinMemory() {
        if (world.memory().isCacheFull()) {
            byId.values().forEach(Queue::shrinkViews);
        }
    }

    /** Drops the dead letters that nobody asked for. */
    public void makeRoomOnDisk() {
        deadLetters().waker().expireEarly();
    }

    public void lowerDeliveryMarks() {
        byId.values().forEach(Queue::lowerMarksIfUnheld);
    }

    void changed(Queue queue) {
        changed.add(queue);
    }

    Queue deadLetters() {
        return findOrMake(QueueName.DEAD_LETTER);
    }

    Queue poisonOf(Queue queue) {
        return isLastStop(queue) ? queue : findOrMake(queue.name().poison());
    }

    private static boolean isLastStop(Queue queue) {
        return queue.name().isPoison() || queue.name().isSystem();
    }

    private Queue findOrMake(QueueName name) {
        Queue queue = byName.get(name.toString());
        return queue != null ? queue : add(Queue.create(name, LAST_STOP, world, this));
    }

    private Queue add(Queue queue) {
        byName.put(queue.name().toString(), queue);
        byId.put(queue.id(), queue);
        if (!queue.name().isPoison()) {
            names.add(queue.name().toString());
        }
        return queue;
    }

    private LannerException notFound(QueueName name) {
        if (name.isTemporary()) {
            return new LannerException(
                    ErrorCode.QUEUE_DELETED,
                    "Temporary queue '%s' is gone: it was deleted, or its connection ended.".formatted(name));
        }
        List<String> ordinary =
                names.stream().filter(known -> !known.endsWith("$")).toList();
        List<String> near = NearNames.of(name.toString(), ordinary);
        String hint = near.isEmpty() ? "" : " Did you mean '" + String.join("' or '", near) + "'?";
        return new LannerException(ErrorCode.QUEUE_NOT_FOUND, "Queue '%s' does not exist.%s".formatted(name, hint));
    }
}
