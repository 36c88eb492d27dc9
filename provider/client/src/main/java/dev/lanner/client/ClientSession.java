package dev.lanner.client;

import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Use;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** An ordered stream of sends and receives, and their transaction. */
public final class ClientSession implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.lanner.client");

    final BranchSteps branchSteps;
    final Consumers consumers;

    private final Caller caller;
    private final XAResource xaResource;
    private final Exchange exchange;
    private final SessionState state;
    private final Sender sender;

    private final Consumer<ClientSession> onClose;

    // The resource calls this session only later.
    @SuppressWarnings("NullAway")
    ClientSession(Caller caller, Connector connector, Consumer<ClientSession> onClose) {
        this.branchSteps = new BranchSteps(caller);
        this.xaResource = new XaResource(connector, caller.connection.login(), this);
        this.caller = caller;
        this.exchange = caller.exchange;
        this.state = caller.session;
        this.sender = new Sender(caller);
        this.consumers = new Consumers(caller);
        this.onClose = onClose;
    }

    public Sender sender() {
        return sender;
    }

    /** An empty selector takes every message. If the queue is known to exist, this does not wait for an answer. */
    public ClientConsumer subscribe(QueueName queue, String selector) {
        return subscribe(queue, selector, Access.SHARED);
    }

    /** It also waits if the consumer is to be exclusive. */
    public ClientConsumer subscribe(QueueName queue, String selector, Access access) {
        return subscribe(queue, selector, access, null);
    }

    /** Finds or makes a subscription, which gets whatever is sent to the topic after this returns. */
    public ClientConsumer subscribe(QueueName topic, String selector, Membership membership) {
        return subscribe(topic, selector, Access.SHARED, membership);
    }

    /** Deletes a durable subscription with its messages. The client id is empty if it has none. */
    public void unsubscribe(String clientId, String name) {
        afterReceipts(Call.Kind.CHANGE, new QueueOperation.DropSubscription(clientId, name));
    }

    /** Consumers with one {@link Access#handle}, in any sessions, may have a subscription that is not shared together. */
    public ClientConsumer subscribe(QueueName queue, String selector, Access access, @Nullable Membership membership) {
        Selector.parse(selector);
        return exchange.get(() -> consumers.add(queue, selector, access, membership));
    }

    /** Throws what {@link #browse} would, without reading any message. */
    public void checkBrowsable(QueueName queue, String selector) {
        Selector.parse(selector);
        exchange.run(() -> new Peeks(caller, queue, "", false).page(MessageOperation.Way.NEXT, Long.MAX_VALUE));
    }

    public Browser browse(QueueName queue, String selector) {
        return browse(queue, selector, true);
    }

    public Browser browse(QueueName queue, String selector, boolean bodies) {
        return browse(queue, selector, 0, bodies);
    }

    public Browser browse(QueueName queue, String selector, long afterLookupId, boolean bodies) {
        return new Browser(new Peeks(caller, queue, selector, bodies), MessageOperation.Way.PAGE, afterLookupId);
    }

    /** Browses what follows this lookup id, with the messages that wait for their time or are held. It disturbs nobody. */
    public Browser inventory(QueueName queue, String selector, long afterLookupId, boolean bodies) {
        return new Browser(new Peeks(caller, queue, selector, bodies), MessageOperation.Way.INVENTORY, afterLookupId);
    }

    /** One page of the inventory, with only the first part of a long message. It is empty at the end. */
    public List<QueuedMessage> inventoryPage(QueueName queue, String selector, long afterLookupId, boolean bodies) {
        return exchange.get(
                () -> new Peeks(caller, queue, selector, bodies).page(MessageOperation.Way.INVENTORY, afterLookupId));
    }

    /**
     * Takes up to 1,000 messages into the batch, even if they wait or the queue is paused, and returns those that were neither
     * gone nor held. The commit moves them within their queue's family, or with no target removes them without a word, for
     * a caller that sends them on. A failure rolls the batch back, which puts them back uncharged.
     */
    public List<Long> seize(QueueName queue, List<Long> lookupIds, @Nullable QueueName moveTo) {
        return seize(
                moveTo == null
                        ? new MessageOperation.Seize(
                                queue.toString(), lookupIds, MessageOperation.Seize.Purpose.PASS_ON, "")
                        : new MessageOperation.Seize(
                                queue.toString(), lookupIds, MessageOperation.Seize.Purpose.MOVE, moveTo.toString()));
    }

    /**
     * Takes over messages that another session of this connection has received, so that this one's commit or rollback settles
     * them. It takes all, or throws {@code MESSAGE_NOT_FOUND}.
     *
     * @param unseen whether they never reached an application, so that a rollback charges no attempt
     */
    public void adopt(ClientSession from, List<MessageRef> messages, boolean unseen) {
        exchange.run(() -> caller.complete(
                () -> {
                    from.caller.checkOpen();
                    return state.adopt(from.state, messages, unseen);
                },
                caller.deadline()));
    }

    /** Like {@link #seize}, but the commit removes them as a purge would. */
    public List<Long> discard(QueueName queue, List<Long> lookupIds) {
        return seize(
                new MessageOperation.Seize(queue.toString(), lookupIds, MessageOperation.Seize.Purpose.DISCARD, ""));
    }

    private List<Long> seize(MessageOperation.Seize seize) {
        return exchange.get(() -> {
            try {
                return caller.complete(() -> state.seize(seize), caller.deadline())
                        .answer(Response.Seized.class)
                        .lookupIds();
            } catch (LannerException failure) {
                caller.awaitBriefly(state.rollback());
                throw failure;
            }
        });
    }

    /**
     * The first available match after this lookup id, or null if none comes in time. While it waits, it also takes an
     * arrival that lands before the id. A session has one waiting peek at a time.
     */
    public @Nullable WholeMessage peek(
            QueueName queue, String selector, long afterLookupId, Duration wait, boolean bodies) {
        long nanos = Math.min(TimeUnit.NANOSECONDS.convert(wait), ClientConsumer.FOREVER_NANOS);
        return exchange.get(
                () -> new Peeks(caller, queue, selector, bodies).look(MessageOperation.Way.NEXT, afterLookupId, nanos));
    }

    /** The last available message before this lookup id, or null. */
    public @Nullable WholeMessage peekBefore(QueueName queue, long lookupId, boolean bodies) {
        return exchange.get(
                () -> new Peeks(caller, queue, "", bodies).look(MessageOperation.Way.PREVIOUS, lookupId, 0));
    }

    /** Whether a consumer or an open transaction holds this message. */
    public boolean isLocked(QueueName queue, long lookupId) {
        return caller.call(Call.Kind.QUESTION, new MessageOperation.IsLocked(queue.toString(), lookupId))
                        .value()
                != 0;
    }

    /** Throws unless the queue's kind allows this use. It asks the queue manager only once for each link. */
    public void check(QueueName queue, Use use) {
        sender.check(queue, use);
    }

    /** Throws unless messages may move from the one to the other. */
    public void checkMove(QueueName source, QueueName target) {
        caller.call(Call.Kind.QUESTION, new MessageOperation.CheckMove(source.toString(), target.toString()));
    }

    /** Has the commit move a message that this transaction has received, instead of removing it. */
    public void moveAtCommit(MessageRef message, QueueName target) {
        afterReceipts(Call.Kind.ON_THIS_LINK, new MessageOperation.MoveAtCommit(message, target.toString()));
    }

    /** Has the commit count a message that this transaction has received as refused: a negative receipt, a dead letter. */
    public void rejectAtCommit(MessageRef message) {
        afterReceipts(Call.Kind.ON_THIS_LINK, new MessageOperation.RejectAtCommit(message));
    }

    /**
     * Takes the work of an {@link AcknowledgeMode#AUTOMATIC} session into XA branches. A message that is in hand when a
     * branch starts becomes part of it. The resource can finish any branch, even after this session has closed.
     */
    public XAResource xaResource() {
        return xaResource;
    }

    /** Makes the session transacted until the next commit or rollback. A message in hand becomes part of that. */
    public void begin() {
        exchange.run(() -> {
            caller.checkOpen();
            if (state.mode().needsCommit()) {
                throw new LannerException(ErrorCode.NOT_ALLOWED, "The session is in a transaction already.");
            }
            state.begin();
        });
    }

    public boolean isInTransaction() {
        return exchange.get(() -> state.mode() == AcknowledgeMode.TRANSACTED);
    }

    /** Readies the session for another user: rolls back what {@link #begin} began, and forgets a failed branch. */
    public void reset() {
        exchange.run(() -> {
            if (hasBegun()) {
                rollBackNow();
            }
            state.enlistment().forgetFailure();
        });
    }

    /** Makes the sends and receives since the last commit final. Any failure but an unknown outcome has rolled back. */
    public void commit() {
        commit(null);
    }

    /** Also stores the memo, or rolls back with {@code ALREADY_DONE} if its key does not hold what it expects. */
    public void commit(@Nullable Memo memo) {
        exchange.run(() -> {
            caller.checkOpen();
            if (memo != null && !state.hasWork()) {
                caller.awaitUntil(caller.connection::isUp, caller.deadline());
            }
            awaitCommit(() -> state.commit(memo));
        });
    }

    /** Rolls back, but first throws what a commit of the sends so far would be refused for. A lost link hides that. */
    public void rehearse() {
        try {
            exchange.run(() -> {
                caller.checkOpen();
                awaitCommit(state::rehearse);
            });
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.ROLLED_BACK && failure.code() != ErrorCode.OUTCOME_UNKNOWN) {
                throw failure;
            }
        }
    }

    private void awaitCommit(Supplier<@Nullable Call> start) {
        try {
            Call commit = start.get();
            if (commit != null) {
                caller.await(commit, caller.deadline());
            }
        } catch (LannerException failure) {
            state.giveBack(); // So that what was rolled back comes before it.
            throw failure;
        }
    }

    /** Drops the transacted sends, and has everything that is not yet acknowledged delivered again. */
    public void rollback() {
        exchange.run(() -> {
            caller.checkOpen();
            rollBackNow();
        });
    }

    private void rollBackNow() {
        Call rollback = state.rollback();
        exchange.signal();
        caller.awaitBriefly(rollback);
    }

    /**
     * Rolls back for a transaction manager, which may act on a timeout. As after a failed branch, the sends and receives
     * of other threads fail until the next transaction or {@link #reset}.
     */
    public void abort() {
        exchange.run(state.enlistment()::abort);
        rollback();
    }

    /** Moves a message that is received but not yet acknowledged to its queue's poison subqueue. */
    public void poison(MessageRef message) {
        afterReceipts(Call.Kind.CHANGE, new MessageOperation.Poison(message));
    }

    /** Whether the caller is one of this session's listeners. */
    public boolean isListenerThread() {
        return consumers.listeners.isCurrentThread();
    }

    /**
     * Closes the consumers, and waits for a running listener or receive, which can still use the session. False if that
     * is the caller, or waits for it.
     */
    public boolean endDelivery() {
        return exchange.get(consumers::closeAll);
    }

    /** Waits and throws as {@link #close} does, for a user who leaves the session to the next one. */
    public void confirm() {
        exchange.run(() -> {
            awaitConfirmed(caller.deadline());
            LannerException refusal = takeFailureOfSends();
            if (refusal != null) {
                throw Caller.rethrown(refusal);
            }
        });
    }

    /** Rolls back, and waits until sends and acknowledgements are confirmed. Throws if a send was refused or stays unconfirmed. */
    @Override
    public void close() {
        endDelivery();
        LannerException refusal = close(caller.deadline());
        if (refusal != null) {
            throw Caller.rethrown(refusal);
        }
    }

    boolean hasBegun() {
        return state.hasBegun();
    }

    boolean isClosed() {
        return caller.isClosed();
    }

    /** For a session that has started to close. */
    void awaitClosed() {
        exchange.run(caller::awaitClosed);
    }

    /** Whose XA branches the session can work in. */
    record Scope(UUID manager, String user) {}

    Scope scope() {
        return new Scope(caller.connection.manager(), caller.connection.stamp().user());
    }

    Admin admin() {
        return new Admin(caller);
    }

    @Nullable
    LannerException close(long deadline) {
        return exchange.get(() -> {
            consumers.closeAll();
            if (!caller.startClosing()) {
                return null;
            }
            Call rollback = state.rollback();
            awaitConfirmed(deadline);
            caller.awaitBriefly(rollback);
            LannerException refusal = takeFailureOfSends();
            branchSteps.endAll(deadline);
            state.close();
            onClose.accept(this);
            exchange.signal();
            return refusal;
        });
    }

    private void afterReceipts(Call.Kind kind, Operation operation) {
        exchange.run(() -> caller.complete(() -> state.submitAfterReceipts(kind, operation), caller.deadline()));
    }

    private void awaitConfirmed(long deadline) {
        state.syncIfNeeded();
        if (!exchange.awaitAnswer(() -> state.isConfirmed() || state.isClosed(), deadline)) {
            LOG.log(
                    Level.WARNING,
                    "{0}, so a session was closed with work unconfirmed. The last messages that it received may be"
                            + " delivered again.",
                    exchange.silence());
        }
    }

    /** Express sends have returned long ago, so this is their caller's only way to hear of them. */
    private @Nullable LannerException takeFailureOfSends() {
        LannerException refusal = state.takeLateRefusal();
        long unconfirmed = state.unconfirmedExpressSends();
        if (unconfirmed == 0) {
            return refusal;
        }
        return new LannerException(
                ErrorCode.OUTCOME_UNKNOWN,
                "%s, so the last %d non-persistent sends may or may not have arrived. The close went ahead.%s"
                        .formatted(exchange.silence(), unconfirmed, refusal == null ? "" : " " + refusal.getMessage()));
    }
}
