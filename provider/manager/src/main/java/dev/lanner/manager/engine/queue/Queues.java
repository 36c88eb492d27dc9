package dev.lanner.manager.engine.queue;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Contents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every queue, by name and by id. */
public final class Queues {
    private static final int QUEUES_MAX = 100_000;
    private static final int SUBQUEUES_MAX = 10_000;
    private static final int OUTGOING_MAX = 20_000;
    private static final int AGES_READ_AT_ONCE = 2_000;

    private final World world;
    private final Outcomes outcomes;
    private final Fates fates;
    private final Quotas quotas;
    private final Directory directory;
    private final Map<String, Queue> byName = new HashMap<>();
    private final NavigableSet<String> names = new TreeSet<>();
    private final Map<Long, Queue> byId = new LinkedHashMap<>();
    private final Map<String, Queue> byDestination = new LinkedHashMap<>();
    private final Set<Queue> changed = new LinkedHashSet<>();
    private final Set<Queue> passingSubqueues = new LinkedHashSet<>();
    private final List<Consumer<Queue>> deleteActions = new ArrayList<>();
    private final Map<Queue, Retention> retentions = new LinkedHashMap<>();
    private final Set<Oldest> agesToRead = new LinkedHashSet<>();
    private final Flow flow = new Flow(null);
    private long publicRevision;

    public Queues(Contents contents, World world) {
        this.world = world;

        outcomes = new Outcomes(this, world);
        fates = new Fates(this, outcomes, world);
        quotas = new Quotas(world.recorder(), contents);
        directory = new Directory(this, world.identity());
        Set<Long> strayShelves = new TreeSet<>(contents.shelves().keySet());
        strayShelves.remove(InDoubt.SHELF);
        Item.Kind.QUEUE.in(contents).stream()
                .map(saved -> Queue.restore(saved, contents, world, this))
                .sorted(Comparator.comparingLong(Queue::id)) // A queue is older than its subqueues.
                .forEach(queue -> add(queue).shelves().all().forEach(strayShelves::remove));
        for (Item.Saved saved : Item.Kind.DELIVERY_MARKS.in(contents)) {
            Objects.requireNonNull(byId.get(saved.fields().number())).marks().restore(saved);
        }
        for (Item.Saved saved : Item.Kind.SWEEP.in(contents)) {
            Sweep.resume(saved, outcomes, world).forEach(strayShelves::remove);
        }
        if (!strayShelves.isEmpty()) {
            Sweep.clearStrays(List.copyOf(strayShelves), outcomes, world);
        }
        own(QueueName.DEAD_LETTER);
    }

    public Fates fates() {
        return fates;
    }

    public Outcomes outcomes() {
        return outcomes;
    }

    public Quotas quotas() {
        return quotas;
    }

    public Flow flow() {
        return flow;
    }

    public int count() {
        return byId.size();
    }

    public long messages() {
        return byId.values().stream()
                .mapToLong(queue -> queue.totals().messages())
                .sum();
    }

    public Directory directory() {
        return directory;
    }

    /** The name must come from {@link Directory#resolveNew}. */
    public Queue create(QueueName name, QueueSettings settings, QueueProperties properties) {
        if (byName.containsKey(name.toString())) {
            throw new LannerException(
                    ErrorCode.QUEUE_EXISTS, "Queue '%s' already exists, and was left as it is.".formatted(name));
        }
        checkRoomFor(name);
        return add(Queue.create(
                name, Definition.of(name, settings, properties, world.time().wall()), world, this));
    }

    public void change(Queue queue, QueueSettings settings, QueueProperties properties) {
        queue.define(queue.definition()
                .changedTo(queue.name(), settings, properties, world.time().wall()));
        watchRetention(queue);
        publicRevision += queue.name().isPublic() ? 1 : 0;
    }

    /** The queue with this resolved name, whose parent exists. A journal or a subqueue comes into being when it is asked for. */
    public Queue find(QueueName name) {
        if (!name.isSystem() && withName(name.toString()) == null) {
            Queue main = Objects.requireNonNull(withName(name.parent().toString()));
            checkRoomFor(name);
            checkCount(name, main.family().children().size(), SUBQUEUES_MAX, "subqueues in a queue");
        }
        return own(name);
    }

    /** Knows only the short form of a name. */
    public @Nullable Queue withName(String name) {
        return byName.get(name);
    }

    /** The outgoing queue for the queue that has this short name. */
    public @Nullable Queue withDestination(String name) {
        return byDestination.get(name);
    }

    public Collection<Queue> outgoing() {
        return byDestination.values();
    }

    /** An outgoing queue comes into being when it is asked for. */
    public Queue outgoing(QueueName name) {
        if (withName(name.toString()) == null) {
            checkRoomFor(name);
            checkCount(name, byDestination.size(), OUTGOING_MAX, "outgoing queues");
        }
        return own(name);
    }

    /** Rises whenever a public queue is created, changed or deleted. */
    public long publicRevision() {
        return publicRevision;
    }

    /** The action runs in the record that deletes a queue. */
    public void onDelete(Consumer<Queue> action) {
        deleteActions.add(action);
    }

    public @Nullable Queue withId(long id) {
        return byId.get(id);
    }

    /** The queues whose names follow this one, without their subqueues and journals. */
    public Stream<Queue> after(String name) {
        return names.tailSet(name, false).stream().map(byName::get);
    }

    /** Returns how many messages went. */
    public long purge(Queue queue) {
        long messages = queue.totals().messages();
        queue.storeThoseToBeAccountedFor();
        queue.purge();
        return messages;
    }

    /** Returns how many messages went with the queue, its subqueues and its journal. */
    public long delete(Queue queue) {
        List<Queue> doomed = new ArrayList<>(queue.family().children());
        doomed.add(queue);
        long messages =
                doomed.stream().mapToLong(each -> each.totals().messages()).sum();
        doomed.forEach(Queue::storeThoseToBeAccountedFor);
        doomed.forEach(this::remove);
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
            byId.values().forEach(queue -> queue.forEachView(View::halve));
            for (Iterator<Queue> rest = byId.values().iterator();
                    rest.hasNext() && world.memory().isCacheStillCrowded(); ) {
                rest.next().forEachView(View::evictAll); // Very many have a large first message.
            }
        }
    }

    /** Applies retentions, finds oldest messages, lets unused subqueues go, and on a full disk drops the dead letters that nobody asked for. */
    public void housekeep(Predicate<Queue> isOpen) {
        retentions.values().forEach(Retention::enforce);
        for (Oldest oldest : agesToRead.stream().limit(AGES_READ_AT_ONCE).toList()) {
            if (oldest.refresh()) {
                agesToRead.remove(oldest);
            }
        }
        for (Queue subqueue : List.copyOf(passingSubqueues)) {
            if (subqueue.totals().messages() == 0 && !subqueue.isPaused() && !isOpen.test(subqueue)) {
                remove(subqueue);
                world.recorder().closeIfLarge();
            }
        }
        if (world.recorder().isDiskFull()) {
            Stream.of(QueueName.DEAD_LETTER, QueueName.TRANSACTIONAL_DEAD_LETTER)
                    .flatMap(name -> Stream.ofNullable(byName.get(name.toString())))
                    .forEach(queue -> queue.waker().expireEarly());
        }
    }

    public void lowerDeliveryMarks() {
        byId.values().forEach(Queue::lowerMarksIfUnheld);
    }

    Stream<Queue> publicQueues() {
        String prefix = ".\\";
        return after(prefix).takeWhile(queue -> queue.name().isPublic());
    }

    void changed(Queue queue) {
        changed.add(queue);
    }

    void oldestForgotten(Oldest oldest) {
        agesToRead.add(oldest);
    }

    /** A queue that the queue manager makes by itself. */
    Queue own(QueueName name) {
        Queue queue = byName.get(name.toString());
        return queue != null
                ? queue
                : add(Queue.create(name, Definition.builtIn(world.time().wall()), world, this));
    }

    Queue journalOf(Queue queue) {
        Queue journal = queue.family().child(QueueName.MACHINE_JOURNAL.suffix());
        return journal != null ? journal : own(queue.name().journal());
    }

    Queue inFamilyOf(Queue queue, String suffix) {
        return suffix.isEmpty() ? queue.family().main() : own(queue.name().subqueue(suffix));
    }

    private Queue add(Queue queue) {
        QueueName name = queue.name();
        byName.put(name.toString(), queue);
        byId.put(queue.id(), queue);
        world.room().take(Cost.QUEUE, 1);
        publicRevision += name.isPublic() ? 1 : 0;
        if (name.address() instanceof QueueName.Outgoing outgoing) {
            byDestination.put(outgoing.destination().toString(), queue);
        }
        if (name.isOrdinary() || name.isSystem()) {
            names.add(name.toString());
        } else {
            queue.join(
                    Objects.requireNonNull(byName.get(name.parent().toString())).family());
        }
        if (name.isSubqueue() && !name.isPoison()) {
            passingSubqueues.add(queue);
        }
        watchRetention(queue);
        return queue;
    }

    private void remove(Queue queue) {
        queue.delete();
        byName.remove(queue.name().toString());
        names.remove(queue.name().toString());
        byId.remove(queue.id());
        world.room().take(Cost.QUEUE, -1);
        publicRevision += queue.name().isPublic() ? 1 : 0;
        if (queue.name().address() instanceof QueueName.Outgoing outgoing) {
            byDestination.remove(outgoing.destination().toString());
        }
        passingSubqueues.remove(queue);
        retentions.remove(queue);
        deleteActions.forEach(action -> action.accept(queue));
    }

    private void watchRetention(Queue queue) {
        if (queue.definition().properties().hasRetention()) {
            retentions.computeIfAbsent(queue, key -> new Retention(queue, world));
        } else {
            retentions.remove(queue);
        }
    }

    /** Those that come with a send or a consumer may use the room that is kept for modest clients. */
    private void checkRoomFor(QueueName name) {
        checkCount(name, byId.size(), QUEUES_MAX, "queues");
        boolean incidental = name.isTemporary() || name.isSubscription() || name.isOutgoing() || !name.isOrdinary();
        world.room().check(incidental, "Queue '" + name + "' was not created");
    }

    private static void checkCount(QueueName name, int count, int limit, String what) {
        if (count >= limit) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Queue '%s' was not created: the limit is %d %s. Delete some first.".formatted(name, limit, what));
        }
    }
}
