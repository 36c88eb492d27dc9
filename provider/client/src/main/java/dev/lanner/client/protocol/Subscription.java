package dev.lanner.client.protocol;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One consumer. A delivery waits in the read-ahead until it is taken, is handed over once all its parts are there, and
 * stays in hand until the application has finished with it.
 */
public final class Subscription {
    private static final long IDLE_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final int id;
    private final QueueName queue;
    private final String selector;
    private final Access access;
    private final @Nullable Membership membership;
    private final SessionState session;
    private final Pace pace = new Pace();
    private final ReadAhead readAhead;
    private final Receipts receipts;
    private final Alarms.Alarm idleCheck;
    private int epoch;
    private boolean confirmed;
    private boolean awaited;
    private boolean recalled;
    private boolean recentlyUsed;
    private boolean closed;
    private boolean handedOver;
    private @Nullable LannerException failure;
    private @Nullable Lease inHand;
    private @Nullable Lease inHandOnLostLink;
    private @Nullable MessageRef finishedOnLostLink;
    private @Nullable Watcher watcher;
    private long turnsSeen;

    /** A thread that serves many consumers in turn, and looks only at those that have news. */
    public interface Watcher {
        /** The consumer has got a delivery, has failed, or has lost its need and credit. */
        void stirred();

        /** Rises while the thread gets through messages, so that read-ahead which waits for its turn is not idle. */
        long turns();
    }

    Subscription(
            int id,
            QueueName queue,
            String selector,
            Access access,
            @Nullable Membership membership,
            SessionState session) {
        this.membership = membership;
        this.access = access;
        this.id = id;
        this.queue = queue;
        this.selector = selector;
        this.session = session;
        this.readAhead = new ReadAhead(id, session.commands);
        this.receipts = new Receipts(id, session);
        this.idleCheck = session.connection.alarms().create(this::checkIdle);
    }

    /** Whether the queue manager has accepted it. */
    public boolean isConfirmed() {
        return confirmed;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Why the queue manager refused or ended it. */
    public @Nullable LannerException failure() {
        return failure;
    }

    public boolean isDelivering() {
        return !closed && failure == null && session.connection.isStarted() && session.connection.isUp();
    }

    /** Whether its end shows elsewhere: it has read-ahead to return, or may get some, or holds a subscription. */
    public boolean endMatters() {
        return readAhead.isActive() || (membership != null && !closed && session.connection.isUp());
    }

    public void setWatcher(@Nullable Watcher next) {
        watcher = next;
    }

    public boolean hasReadAhead() {
        return !readAhead.isEmpty();
    }

    public boolean isFlowing() {
        return readAhead.isFlowing();
    }

    /** The application has come back for another message. */
    public void wantsMore(long nowNanos) {
        pace.askedForMore(nowNanos);
        readAhead.forgetEmpty();
    }

    public void ask(ConsumerOperation.Need need) {
        if (isDelivering() && readAhead.isEmpty()) {
            if (session.mode().needsCommit()) {
                receipts.report(); // A need may end the consumer, and what is not reported then goes back.
            }
            readAhead.ask(need, pace.window());
        }
    }

    public boolean foundEmpty() {
        return readAhead.foundEmpty();
    }

    /** A receive has ended with nothing. A need that is left over would draw a message that nobody waits for. */
    public void stopWaiting() {
        setAwaited(false);
        if (readAhead.hasNeed()) {
            giveBack();
        }
    }

    /**
     * Says whether a thread waits for this consumer. That thread gets one message before a recall is answered, because
     * otherwise two waiting consumers could pass a message back and forth for ever.
     */
    public void setAwaited(boolean value) {
        awaited = value;
        if (!awaited) {
            if (recalled) {
                giveBack();
            }
            watchForIdleness();
        }
    }

    /** The next delivery, now in hand. {@link #handOver} or {@link #putBack} follows. */
    public @Nullable Lease take(long nowNanos) {
        for (Lease lease = readAhead.poll(); lease != null; lease = readAhead.poll()) {
            if (lease.expiredAt(nowNanos)) {
                returnAfter(receipts.used());
            } else if (lease.message().ref().equals(finishedOnLostLink)) {
                acknowledge(lease);
            } else {
                inHand = lease;
                handedOver = false;
                return lease;
            }
        }
        return null;
    }

    /** False if the lease has ended since it was taken, so that it has to be put back unseen. */
    public boolean handOver(Lease lease, long nowNanos) {
        if (lease != inHand || !isDelivering()) {
            return false;
        }
        handedOver = true;
        if (lease.message().deliveryCount() > 1) {
            // No sooner, or a link that is lost while the parts come would count against the message.
            session.commands.tell(new ConsumerOperation.Trying(id, lease.number()), RequestOutbox.AT_ONCE);
        }
        pace.handedOver(nowNanos);
        receipts.beforeHandOver(lease, pace.window());
        if (session.mode().needsCommit()) {
            takeIntoTransaction(lease);
        }
        watchForIdleness();
        return true;
    }

    /** The application has finished with the message, which is acknowledged unless that takes a commit. */
    public void finish(Lease lease) {
        if (lease == inHand) {
            acknowledge(lease);
            if (isDelivering()) {
                readAhead.adjust(pace.window());
            }
        } else if (lease == inHandOnLostLink) {
            // Its number means nothing now. A replay removes it; if that has gone, it is dropped when it comes again.
            finishedOnLostLink = lease.message().ref();
            session.acknowledged(finishedOnLostLink);
        }
        letGo();
    }

    /** The application failed on a message that would have been acknowledged automatically. It costs an attempt. */
    public void fail() {
        if (inHand != null && !session.mode().needsCommit()) {
            receipts.fail(inHand);
            returnAfter(receipts.used());
            session.commands.tell(new SessionOperation.Rollback(), RequestOutbox.AT_ONCE);
        }
        letGo();
    }

    /** The application has not used the message, so it goes back at no cost. */
    public void putBack(Lease lease) {
        if (lease == inHand) {
            pace.restartAt(0); // Coming straight back for it is no sign of speed.
            returnAfter(receipts.used());
        }
        letGo();
    }

    /** Returns the read-ahead, and withdraws credit and need. */
    public void giveBack() {
        if (readAhead.isActive() || recalled) {
            returnAfter(inHand == null ? receipts.used() : inHand.number());
        }
    }

    /** A message in hand can still be finished, so the queue manager hears of the end only after that. */
    public void close() {
        if (!closed) {
            closed = true;
            session.changed();
            if (inHand == null && inHandOnLostLink == null) {
                unsubscribe();
            } else {
                giveBack();
            }
        }
    }

    void subscribe() {
        Operation subscribe = new ConsumerOperation.Subscribe(
                id, queue.toString(), selector, session.mayAcknowledgeAutomatically(), access, membership);
        session.submit(Call.Kind.ON_THIS_LINK, subscribe).whenSettled(call -> {
            LannerException refusal = call.failure();
            if (refusal == null) {
                confirmed = true;
                session.connection.knownQueues().addReceivable(queue);
            } else if (session.connection.isUp()) {
                cancel(refusal);
            }
        });
    }

    void delivered(Response.Delivery delivery, long nowNanos) {
        if (delivery.epoch() == epoch) {
            readAhead.add(new Lease(delivery.number(), delivery.message(), nowNanos), delivery.alone());
            stir();
        }
    }

    void empty(int inEpoch) {
        if (inEpoch == epoch) {
            readAhead.empty();
        }
    }

    void recall(int inEpoch) {
        if (inEpoch == epoch) {
            recalled = true;
            if (!awaited || readAhead.isEmpty()) {
                giveBack();
            }
        }
    }

    void cancel(LannerException cause) {
        failure = cause;
        readAhead.reset(0);
        session.connection.knownQueues().forget(queue);
        session.changed();
        stir();
    }

    /** A transaction has just begun, and takes a message that the application has. False if that went with a link. */
    boolean joinTransaction() {
        if (inHand != null && handedOver) {
            takeIntoTransaction(inHand);
        }
        boolean whole = inHandOnLostLink == null || !handedOver;
        inHandOnLostLink = null;
        return whole;
    }

    /** Whether an acknowledgement for a lost link is still to come. */
    boolean isFinishingLate() {
        return inHandOnLostLink != null && !session.mode().needsCommit();
    }

    void linkLost() {
        if (inHand != null) {
            inHandOnLostLink = inHand;
            inHand = null;
        }
        epoch = 0;
        recalled = false;
        readAhead.reset(0);
        receipts.reset();
        stir();
    }

    void resume(Resumption resumption) {
        if (!resumption.sameManager()) {
            inHandOnLostLink = null;
            finishedOnLostLink = null;
        }
        if (!closed && failure == null) {
            subscribe();
        }
    }

    private void takeIntoTransaction(Lease lease) {
        inHand = null;
        receipts.use(lease);
        session.noteReceived();
        if (isDelivering()) {
            readAhead.adjust(pace.window());
        }
    }

    private void acknowledge(Lease lease) {
        receipts.use(lease);
        session.acknowledged(lease.message().ref());
    }

    private void letGo() {
        inHand = null;
        inHandOnLostLink = null;
        if (closed) {
            unsubscribe();
        }
    }

    private void returnAfter(long kept) {
        receipts.report();
        session.commands.tell(new ConsumerOperation.Return(id, kept), RequestOutbox.AT_ONCE);
        epoch++;
        recalled = false;
        readAhead.reset(kept);
        session.changed();
        stir();
    }

    private void stir() {
        if (watcher != null) {
            watcher.stirred();
        }
    }

    private void unsubscribe() {
        if (session.remove(id)) {
            receipts.report();
            readAhead.reset(0);
            session.commands.tell(new ConsumerOperation.Unsubscribe(id), RequestOutbox.AT_ONCE);
        }
    }

    private void watchForIdleness() {
        recentlyUsed = true;
        if (pace.window() > 0 || readAhead.isActive()) {
            idleCheck.setIfIdle(IDLE_CHECK_NANOS);
        }
    }

    /** Read-ahead that nobody takes could not even expire. */
    private void checkIdle() {
        if (awaited || closed) {
            return;
        }
        long turns = watcher == null ? turnsSeen : watcher.turns();
        if (recentlyUsed || turns != turnsSeen) {
            turnsSeen = turns;
            recentlyUsed = false;
            idleCheck.setIfIdle(IDLE_CHECK_NANOS);
        } else {
            pace.restartAt(0);
            giveBack();
        }
    }
}
