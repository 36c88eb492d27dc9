package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Traffic;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One queue. Its messages are in the store; in memory are only those that consumers hold and those in its
 * {@link View}s.
 *
 * <p>Making a message visible with {@link #offer} can close the journal record, so a step first makes all the changes
 * that must be atomic, and offers afterwards.
 */
public final class Queue {
    /** How long a held message that has expired is left alone before it is looked at again. */
    private static final long SNOOZE_MILLIS = 10_000;

    private final long id;
    private final QueueName name;

    private final World world;
    private final Queues queues;
    private final Item item;
    private final DeliveryMarks marks;
    private final Waker waker;
    private final ColdReads coldReads;
    private final View front;
    private final Views views = new Views();
    private final HeldMessages held;
    private final MessageGroups messageGroups;
    private final Flow flow;
    private final Oldest oldest;
    private @Nullable Feed feed;
    private Shelves shelves;
    private Definition definition;
    private Family family;
    private Totals totals;
    private long owner;
    private boolean paused;
    private boolean deleted;
    private int awaitedClients;
    private Damage damage;

    // The parts are given this queue only to call it later.
    @SuppressWarnings("NullAway")
    Queue(long id, QueueName name, Definition definition, Shelves shelves, World world, Queues queues) {
        this.id = id;
        this.name = name;
        this.definition = definition;
        held = new HeldMessages(world.memory());
        family = new Family(this);
        messageGroups = new MessageGroups(this);
        flow = new Flow(queues.flow());
        oldest = new Oldest(this, queues);
        totals = new Totals(queues.quotas());
        damage = new Damage(name);
        this.shelves = shelves;
        this.world = world;
        this.queues = queues;
        item = new Item(world.recorder(), Item.Kind.QUEUE, this::write);
        marks = new DeliveryMarks(id, world.recorder());
        coldReads = new ColdReads(this, world.recorder());
        waker = new Waker(this, queues.fates(), world);
        front = new View(this, Selector.parse(""), 0, world);
        front.clear();
        views.add(front);
    }

    static Queue create(QueueName name, Definition definition, World world, Queues queues) {
        var queue = new Queue(
                world.counters().nextNames(1), name, definition, Shelves.fresh(world.counters()), world, queues);
        queue.item.save();
        return queue;
    }

    static Queue restore(Item.Saved saved, Contents contents, World world, Queues queues) {
        StoredQueue found = StoredQueue.read(saved.fields());
        var queue = new Queue(
                found.id(),
                found.name(),
                found.definition(),
                Shelves.withPersistent(found.shelf(), world.counters()),
                world,
                queues);
        queue.paused = found.paused();
        queue.owner = found.owner();
        queue.item.succeed(saved);
        for (long shelf : queue.shelves.all()) {
            Contents.Shelf stored = contents.shelves().get(shelf);
            if (stored != null) {
                queue.totals.add(stored, queue.shelves.isWaiting(shelf));
                queue.waker.wakeBy(stored.wakeAt());
                queue.front.forgetFrom(1);
                queue.oldest.forget();
            }
        }
        return queue;
    }

    private void write(Encoder out) {
        new StoredQueue(id, name, definition, shelves.persistent(), paused, owner).write(out);
    }

    /** Gives a new message its place, last in its priority. */
    public void admit(Message message) {
        message.place(world.counters().nextSequence(), !isTransactional());
        message.arrivedAt = world.now();
        message.aheadOfWall = world.now() - world.time().wall();
        shelve(message, message.dueAt > world.now());
    }

    /** Counts a message that comes back from a prepared branch. Its fate must be decided in the same step. */
    void readmit(Message message) {
        message.shelf = shelves.shelfFor(message, false);
        totals.add(1, message, false);
        oldest.consider(message);
    }

    /** Shows an admitted or released message to consumers. */
    public void offer(Message message) {
        waker.wakeBy(wakeTime(message));
        if (shelves.isReady(message.shelf) && !damage.isSkipped(message.key)) {
            for (View view : views.concerning(message)) {
                view.offer(message);
                views.noteChange(view);
            }
            if (front.isRead() && !paused && !message.isExpress() && message.equals(front.first())) {
                marks.cover(message.key, 0, front); // With the send's flush, so that a later receive needs none.
            }
        }
        queues.changed(this);
    }

    /**
     * Hides a message from everyone else while a consumer has it.
     *
     * @param readAhead how many more the consumer is likely to take soon
     * @return the position that must be durable before it is delivered, so that it comes back flagged after a crash
     */
    public long hold(Message message, View from, int readAhead) {
        hide(message, from);
        if (message.isExpress()) {
            return message.changedAt;
        }
        if (from == front || totals.messages() <= DeliveryMarks.SHALLOW) {
            return Math.max(message.changedAt, marks.cover(message.key, from == front ? readAhead : 0, from));
        }
        rewrite(message, wakeTime(message), true); // A mark would flag all that the selector skipped.
        return world.recorder().position();
    }

    /** Holds a message that no application will see, so it needs no mark. */
    void seize(Message message) {
        hide(message, null);
        messageGroups.block(message);
    }

    private void hide(Message message, @Nullable View from) {
        withdraw(message, from);
        held.add(message);
    }

    /** Counts a held suspect's delivery as failed in advance, or takes that back, in case this process dies of it. */
    public void setOnTrial(Message message, boolean onTrial) {
        message.onTrial = onTrial;
        if (message.hasEntry() && owns(message)) {
            rewrite(message, wakeTime(message), true);
        }
    }

    /** Frees the memory of a held message that the application already has, if memory is short. */
    public void lighten(Message message) {
        if (world.memory().shouldShedPinnedBytes() && owns(message)) {
            world.memory().pin(0, -message.headBytes());
            if (!message.hasEntry()) {
                rewrite(message, wakeTime(message), message.suspect);
            }
            message.shedHead(world.recorder());
            world.recorder().closeIfLarge();
        }
    }

    /** Takes a message, held or not, out of the queue. */
    public void remove(Message message) {
        if (!unhold(message)) {
            withdraw(message, null);
        }
        if (owns(message)) {
            totals.add(-1, message, shelves.isWaiting(message.shelf));
            oldest.left(message);
        }
        if (message.hasEntry()) {
            coldReads.entryRemoved(message.removeEntry(world.recorder()));
        }
    }

    /** Puts a held message back as it was. */
    void release(Message message) {
        if (message.onTrial) {
            setOnTrial(message, false);
        }
        unhold(message);
        if (message.hasEntry() && message.isRecordedAsMaybeSeen() && !message.suspect) {
            rewrite(message, wakeTime(message), false);
        }
        offer(message);
    }

    /** Records a message's new state, and puts it back under its present key. */
    void update(Message message, boolean waiting) {
        remove(message);
        shelve(message, waiting);
        offer(message);
    }

    /** Keeps a held message's wake time from coming up again and again. */
    void snooze(Message message) {
        long wakeAt = world.time().after(SNOOZE_MILLIS);
        rewrite(message, wakeAt, message.isRecordedAsMaybeSeen());
        waker.wakeBy(wakeAt);
    }

    /** Stores an express message that is about to leave the front view, which was its only home. */
    void spill(Message message) {
        rewrite(message, wakeTime(message), message.suspect);
        for (View view : views.concerning(message)) {
            if (view != front) {
                view.offer(message); // A scan under way may find it neither in the store nor in the front view.
            }
        }
        world.recorder().closeIfLarge();
    }

    private void shelve(Message message, boolean waiting) {
        message.shelf = shelves.shelfFor(message, waiting);
        totals.add(1, message, waiting);
        if (!waiting) {
            oldest.consider(message);
        }
        if (waiting || message.hasStoredBody() || !message.isExpress()) {
            message.addEntry(world.recorder(), wakeTime(message), message.suspect);
            coldReads.entryAdded();
        }
        if (!message.isExpress()) {
            message.changedAt = world.recorder().position();
        }
    }

    private void rewrite(Message message, long wakeAt, boolean maybeSeen) {
        coldReads.changed(message.key);
        if (message.hasEntry()) {
            message.removeEntry(world.recorder());
        }
        message.addEntry(world.recorder(), wakeAt, maybeSeen);
        coldReads.entryAdded();
    }

    private long wakeTime(Message message) {
        return shelves.isWaiting(message.shelf) ? Math.min(message.dueAt, message.expiry()) : message.expiry();
    }

    /** The readers of any view but the one that is being served may have been waiting behind the message. */
    private void withdraw(Message message, @Nullable View served) {
        coldReads.changed(message.key);
        for (View view : views.concerning(message)) {
            if (view.withdraw(message.key) && view != served && view.isRead()) {
                changed(view);
            }
        }
    }

    private boolean unhold(Message message) {
        if (!held.remove(message)) {
            return false;
        }
        coldReads.changed(message.key);
        messageGroups.leave(message);
        message.onTrial = false;
        message.verdict = Verdict.CONSUME;
        return true;
    }

    /** Comes before a purge, whose sweep sees only what is in the store. */
    void storeThoseToBeAccountedFor() {
        for (Message message : front.inMemoryOnly(0, Long.MAX_VALUE)) {
            if (message.askedForDeadLetter() || message.hasWishes()) {
                spill(message);
            }
        }
    }

    /** Empties the queue at once, by leaving its shelves to a sweep. Held messages go when they are released. */
    void purge() {
        views.all().forEach(View::clear);
        if (totals.messages() > 0) {
            Sweep.start(shelves.all(), sweepReason(), held.keys(), marks::flags, queues.outcomes(), world);
        }
        shelves = Shelves.fresh(world.counters());
        queues.quotas().count(-totals.bytes());
        totals = new Totals(queues.quotas());
        damage = new Damage(name);
        oldest.clear();
        item.save();
        changed();
    }

    void delete() {
        deleted = true;
        purge();
        item.delete();
        marks.delete();
        waker.stop();
        family.remove(this);
    }

    /** The messages of a temporary queue, or of a subscription that is not durable, go without a trace. */
    Reason sweepReason() {
        Feed source = feed();
        if (name.isTemporary() || (source != null && !source.durable())) {
            return Reason.NONE;
        }
        return deleted ? Reason.QUEUE_DELETED : Reason.QUEUE_PURGED;
    }

    /** A view of the messages that the selector accepts, after this key. Close it after use. */
    public View openView(Selector selector, long after) {
        var view = new View(this, selector, after, world);
        views.add(view);
        return view;
    }

    public void closeView(View view) {
        if (view != front) {
            views.remove(view);
            view.clear();
        }
    }

    /** Reads a later part of one of its messages, without waiting for the parts that senders are still adding. */
    public void readPart(long body, Consumer<Query.Content> answer) {
        coldReads.readBody(body, answer);
    }

    /** A later part of this message is damaged, so it is not offered again. */
    public void skipDamaged(long key, String place) {
        damage.skip(key, place);
        views.all().forEach(view -> view.withdraw(key));
        changed();
    }

    /** The view of all messages. It is always open. */
    public View front() {
        return front;
    }

    /** Spares the next start from flagging messages that nobody saw, should this process end without a clean stop. */
    public void lowerMarksIfUnheld() {
        if (held.isEmpty()) {
            marks.lower();
        }
    }

    /** The id of a user, or 0. */
    public long owner() {
        return owner;
    }

    public void setOwner(long user) {
        owner = user;
        item.save();
    }

    public void setPaused(boolean paused) {
        this.paused = paused;
        item.save();
        changed();
    }

    /** Counts in or out a disconnected client that may yet report flagged messages as acknowledged. */
    public void awaitClient(int sign) {
        awaitedClients += sign;
        changed();
    }

    public boolean awaitsClient() {
        return awaitedClients > 0;
    }

    /** Whether every delay that has run out by this time has been acted on. */
    public boolean isAwakeThrough(long time) {
        return totals.waiting() == 0 || waker.isDoneThrough(time);
    }

    /** Asks for another look at the queue's consumers before the turn ends. */
    public void changed() {
        views.noteChangeToAll();
        queues.changed(this);
    }

    /** The same for the readers of one view. */
    public void changed(View view) {
        views.noteChange(view);
        queues.changed(this);
    }

    /** Adds the views that have changed since the last call. */
    public void takeChangedViews(List<View> changed) {
        views.takeChanged(changed);
    }

    public long id() {
        return id;
    }

    public QueueName name() {
        return name;
    }

    /** A subqueue has the definition of its queue. */
    public Definition definition() {
        return name.isSubqueue() ? family.main().definition : definition;
    }

    public QueueSettings settings() {
        return name.isPoison() ? definition.settings() : definition().settings();
    }

    public QueueProperties properties() {
        return definition().properties();
    }

    public boolean isTransactional() {
        return properties().kind() == QueueProperties.Kind.TRANSACTIONAL;
    }

    /** Null unless it is a subscription, or part of one. */
    public @Nullable Feed feed() {
        return family.main().feed;
    }

    public void setFeed(Feed source) {
        feed = source;
    }

    public MessageGroups messageGroups() {
        return messageGroups;
    }

    public Family family() {
        return family;
    }

    void define(Definition changed) {
        definition = changed;
        item.save();
        changed();
    }

    void join(Family parents) {
        family = parents;
        parents.add(this);
    }

    public Totals totals() {
        return totals;
    }

    public Traffic traffic() {
        return new Traffic(flow.arrivals(), flow.departures(), oldest.ageMillis(world.now()));
    }

    public boolean isPaused() {
        return paused;
    }

    public boolean isDeleted() {
        return deleted;
    }

    /** False for a held message of a queue that has since been purged. */
    public boolean owns(Message message) {
        return shelves.contains(message.shelf);
    }

    public long heldCount() {
        return held().count();
    }

    public boolean holdsAny() {
        return !held.isEmpty();
    }

    public boolean isHeld(long key) {
        return held.get(key) != null;
    }

    public Damage damage() {
        return damage;
    }

    boolean isAvailable(Entry entry) {
        return shelves.contains(entry.shelf()) && !isHeld(entry.key());
    }

    @Nullable
    Message heldMessage(long key) {
        return held.get(key);
    }

    /** In no order. Those from before a purge are left out. */
    Stream<Message> held() {
        return held.stream().filter(this::owns);
    }

    Flow flow() {
        return flow;
    }

    Shelves shelves() {
        return shelves;
    }

    DeliveryMarks marks() {
        return marks;
    }

    Waker waker() {
        return waker;
    }

    ColdReads coldReads() {
        return coldReads;
    }

    void forEachView(Consumer<View> action) {
        views.all().forEach(action);
    }
}
