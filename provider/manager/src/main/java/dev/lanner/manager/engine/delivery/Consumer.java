package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queue manager's side of one consumer: what it wants, and the deliveries that it has not reported on. */
public final class Consumer {
    private static final int CREDIT_MAX = 4096;
    private static final int CREDIT_BYTES_MAX = 4 * 1024 * 1024;

    /** What a demand is good for while consumers hold more than the memory budget. */
    private static final int SHORT_CREDIT_BYTES = 64 * 1024;

    private static final long RECALL_MILLIS_MAX = 10_000;

    private final int id;
    private final boolean automatic;
    private final Access access;
    private final Holder holder;
    private final Dispatcher dispatcher;
    private final SelectorGroup group;
    private final Queue queue;
    private final World world;
    private final ResponseStream stream;
    private final Time.Alarm recallDeadline;
    private final Deque<Lease> leases = new ArrayDeque<>(0);
    private final Runnable wake = this::wake;
    private int epoch;
    private long sent;

    /** Deliveries up to here are known to be with the application, so recalling them is no use. */
    private long kept;

    /** The last delivery that met a need. */
    private long askedFor;

    private long claimed;
    private long credit;
    private long creditBytes;
    private Need need = Need.NONE;
    private long neededAt;
    private boolean recalled;

    /** The last delivery, if it was a suspect and no need has followed. Nothing else is delivered meanwhile. */
    private @Nullable Lease suspect;

    private long bytesSinceDemand;
    private boolean revoked;
    private boolean ended;

    // The alarm calls this consumer only later.
    @SuppressWarnings("NullAway")
    Consumer(
            ConsumerOperation.Subscribe subscribe,
            Holder holder,
            Dispatcher dispatcher,
            SelectorGroup group,
            World world) {
        id = subscribe.consumer();
        automatic = subscribe.automatic();
        access = subscribe.access();
        this.holder = holder;
        this.dispatcher = dispatcher;
        this.group = group;
        this.world = world;
        queue = dispatcher.queue();
        stream = holder.outlet().stream();
        recallDeadline = world.time().alarm(this::recallUnanswered);
    }

    public void demand(ConsumerOperation.Demand demand) {
        if (recalled || !isLive() || !access.receives()) {
            return; // The client's answer to the recall will void this demand.
        }
        long onTheWay = sent - demand.received();
        credit = Math.min(demand.credit(), CREDIT_MAX) - onTheWay;
        creditBytes = Math.min(demand.creditBytes(), CREDIT_BYTES_MAX);
        for (Iterator<Lease> newestFirst = leases.descendingIterator(); newestFirst.hasNext(); ) {
            Lease lease = newestFirst.next();
            if (lease.number() <= demand.received()) {
                break;
            }
            creditBytes -= access.bodies() ? lease.message().headBytes() : 0;
        }
        need = onTheWay == 0 ? demand.need() : Need.NONE;
        neededAt = world.now();
        bytesSinceDemand = 0;
        if (need != Need.NONE) {
            if (suspect != null) {
                holder.holdings().endTrial(suspect);
                suspect = null;
            }
            lightenKept();
            kept = sent; // The application would not be waiting if anything were left.
            reported();
        }
        wake();
    }

    /** A transaction reports what it has received only at its end, which is too late to let go of the bytes. */
    private void lightenKept() {
        if (!automatic && world.memory().shouldShedPinnedBytes()) {
            for (Iterator<Lease> newestFirst = leases.descendingIterator(); newestFirst.hasNext(); ) {
                Lease lease = newestFirst.next();
                if (lease.number() <= kept) {
                    break;
                }
                queue.lighten(lease.message());
            }
        }
    }

    public void beginTrial(long number) {
        leases.stream().filter(lease -> lease.number() == number).findFirst().ifPresent(holder.holdings()::beginTrial);
    }

    public void handed(long through) {
        while (!leases.isEmpty() && leases.getFirst().number() <= through) {
            holder.holdings().leaseEnded();
            holder.holdings().add(leases.removeFirst());
        }
        reported();
    }

    /** Returns whether a persistent message was among them. */
    public boolean acknowledge(long through) {
        boolean persistent = false;
        while (!leases.isEmpty() && leases.getFirst().number() <= through) {
            Message message = endLease(leases.removeFirst()).message();
            persistent |= !message.isExpress();
            dispatcher.fates().acknowledged(queue, message);
        }
        reported();
        return persistent;
    }

    public void claim(long through) {
        claimed = through;
    }

    public void giveBackAfter(long number) {
        if (ended) {
            return;
        }
        kept = Math.min(number, sent);
        sent = kept;
        askedFor = Math.min(askedFor, kept);
        claimed = Math.min(claimed, kept);
        epoch++;
        recalled = false;
        recallDeadline.cancel();
        wantNothing();
        while (!leases.isEmpty() && leases.getLast().number() > kept) {
            dispatcher.fates().returned(queue, endLease(leases.removeLast()).message());
        }
        dispatcher.recallAnswered(this);
        reported();
    }

    public void close() {
        if (!ended) {
            giveBackAfter(0);
            ended = true;
            dispatcher.remove(this, group);
        }
    }

    /** The link is gone. Returns whether the client may have acknowledged a persistent or claimed message unheard. */
    public boolean orphan(boolean mayHaveCrashed, Claims claims) {
        boolean mayReplay =
                automatic && leases.stream().anyMatch(lease -> !lease.message().isExpress());
        while (!leases.isEmpty()) {
            Lease lease = endLease(leases.removeFirst());
            if (lease.message().isExpress() && lease.number() <= claimed) {
                claims.add(lease);
                mayReplay = true;
            } else {
                holder.holdings().orphan(lease, mayHaveCrashed);
            }
        }
        close();
        return mayReplay;
    }

    /** The lease on this message, or null. */
    public @Nullable Lease find(MessageRef ref) {
        return Lease.findLast(leases, ref);
    }

    /** Lets go of a message, if it is here, without deciding its fate. */
    public void drop(Lease lease) {
        if (leases.removeLastOccurrence(lease)) {
            endLease(lease);
            reported();
        }
    }

    public Queue queue() {
        return queue;
    }

    public String selector() {
        return group.selector;
    }

    /** The deliveries that it has not reported on, oldest first. */
    public Stream<Lease> leases() {
        return leases.stream();
    }

    /** Joins the line for a message, if it wants one. */
    private void wake() {
        if (!ended && (need != Need.NONE || hasCredit())) {
            group.enlist(this);
            queue.changed(group.view);
        }
    }

    /** @param alone whether the next message will come only if it is asked for */
    void deliver(Message message, View view, boolean alone) {
        QueuedMessage whole = message.toWire(queue.id(), world.now());
        QueuedMessage queued = access.bodies() ? whole : whole.withoutBody();
        long position = queue.hold(message, view, (int) Math.max(0, credit));
        queue.messageGroups().enter(message, this);
        if (automatic && !message.isExpress()) {
            position = Math.max(position, holder.mayReplayOn(queue));
        }
        var lease = new Lease(queue, message, ++sent, world.now());
        leases.add(lease);
        bytesSinceDemand += message.headBytes();
        holder.holdings().leased();
        credit--;
        creditBytes -= queued.head().length;
        askedFor = need == Need.NONE ? askedFor : sent;
        need = Need.NONE;
        suspect = message.isSuspect() ? lease : null;
        alone |= isMemoryExhausted();
        stream.send(new Response.Delivery(holder.number(), id, epoch, sent, alone, queued), position);
        if (world.memory().farTooManyBytesPinned() && askedFor == sent) {
            queue.lighten(message);
        }
        world.recorder().closeIfLarge();
    }

    void answerEmpty() {
        need = Need.NONE;
        stream.send(new Response.Empty(holder.number(), id, epoch), 0);
    }

    public void recall() {
        if (!recalled && !ended) {
            recalled = true;
            wantNothing();
            recallDeadline.ringBy(world.time().after(RECALL_MILLIS_MAX));
            stream.send(new Response.Recall(holder.number(), id, epoch), 0);
        }
    }

    private void recallUnanswered() {
        if (world.recorder().isStoreBehind()) {
            recallDeadline.ringBy(world.time().after(RECALL_MILLIS_MAX));
        } else {
            holder.dismiss(new LannerException(
                    ErrorCode.UNAVAILABLE,
                    "The client did not give back its read-ahead within %d ms, so its messages go to others."
                            .formatted(RECALL_MILLIS_MAX)));
        }
    }

    void cancel(LannerException cause) {
        close();
        stream.send(
                new Response.Cancelled(holder.number(), id, cause.code(), cause.getMessage()),
                world.recorder().position());
    }

    void stopAsFull() {
        revoke(holder.holdings().tooMany(world.room()));
    }

    /** Delivers no more. The consumer stays, so that the client can still account for what its application has. */
    public void revoke(LannerException cause) {
        revoked = true;
        recall();
        stream.send(new Response.Cancelled(holder.number(), id, cause.code(), cause.getMessage()), 0);
    }

    public boolean isLive() {
        return !revoked && !ended;
    }

    boolean isExclusive() {
        return access.exclusive();
    }

    boolean countsAsOneWith(Access other, Holder of) {
        return access.handle() != 0
                && access.handle() == other.handle()
                && holder.client().equals(of.client());
    }

    boolean keepsOut(Access other, Holder of) {
        return !countsAsOneWith(other, of) && !revoked && access.conflictsWith(other);
    }

    boolean sharesSessionWith(Consumer other) {
        return holder.equals(other.holder);
    }

    Need need() {
        return need;
    }

    long neededAt() {
        return neededAt;
    }

    boolean hasCredit() {
        boolean hasMemory =
                bytesSinceDemand < SHORT_CREDIT_BYTES || !world.memory().tooManyBytesPinned();
        return credit > 0 && creditBytes > 0 && suspect == null && hasMemory && !isMemoryExhausted() && !isFull();
    }

    private boolean isMemoryExhausted() {
        return world.memory().farTooManyBytesPinned() || !world.room().isLeft(false);
    }

    /** If its link is, it joins the line again once that has room. */
    boolean isCongested() {
        return !holder.outlet().hasRoomOrWakes(wake);
    }

    /** An automatic consumer holds little for long, so lack of room only ends its read-ahead. */
    boolean isFull() {
        return (automatic && leases.size() <= CREDIT_MAX)
                ? holder.holdings().isAtLimit()
                : holder.holdings().isFull(world.room());
    }

    SelectorGroup group() {
        return group;
    }

    boolean hasReadAhead() {
        return !leases.isEmpty() && leases.getLast().number() > kept;
    }

    /** Whether it has read-ahead that no waiting application drew. */
    boolean hasUnaskedFor() {
        return hasReadAhead() && leases.getLast().number() > askedFor;
    }

    /** The deliveries that may still be waiting in the client, oldest first. */
    Stream<Lease> readAhead() {
        return leases.stream().filter(lease -> lease.number() > kept);
    }

    int lastPriority() {
        return leases.getLast().message().priority();
    }

    private Lease endLease(Lease lease) {
        holder.holdings().leaseEnded();
        holder.holdings().settled(lease);
        return lease;
    }

    private void reported() {
        if (!hasReadAhead()) {
            dispatcher.hasNoReadAhead(this);
        }
    }

    private void wantNothing() {
        credit = 0;
        need = Need.NONE;
    }
}
