package dev.lanner.client.protocol;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One session: its commands, its consumers and its transaction. */
public final class SessionState {
    private static final int ACKNOWLEDGEMENTS_PER_SYNC = 512;
    private static final long SYNC_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    final ConnectionState connection;
    final Commands commands;
    final Transaction transaction = new Transaction();
    final ReplayLog replayLog;

    private final int id;
    private final AcknowledgeMode mode;
    private final Map<Integer, Subscription> subscriptions = new LinkedHashMap<>();
    private final Alarms.Alarm syncAlarm;
    private final Consumer<Call> onQuietSendSettled = this::keepLateRefusal;
    private int lastConsumer;
    private long changes;
    private boolean closed;
    private @Nullable LannerException lateRefusal;

    SessionState(int id, AcknowledgeMode mode, ConnectionState connection) {
        this.id = id;
        this.mode = mode;
        this.connection = connection;
        this.commands = new Commands(id, connection.outbox());
        this.replayLog = new ReplayLog(connection);
        this.syncAlarm = connection.alarms().create(this::syncIfNeeded);
    }

    public AcknowledgeMode mode() {
        return mode;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Rises with anything that a thread waiting for a message should look at. */
    public long changes() {
        return changes;
    }

    public void changed() {
        changes++;
    }

    /** The link must be up. */
    public Call submit(Call.Kind kind, Operation operation) {
        long now = connection.alarms().nowNanos();
        Call call = new Call(kind, operation, now);
        commands.submit(call, false, Outbox.SOON, now);
        return call;
    }

    public boolean hasRoomToSend() {
        return commands.hasRoom();
    }

    /**
     * The link must be up, and there must be room.
     *
     * @param quiet whether nobody will wait for the call, so that a refusal has to be reported later
     * @param pressing whether to write it without waiting for more
     */
    public Call send(
            QueueName queue,
            OutgoingMessage message,
            boolean quiet,
            boolean pressing,
            long startedNanos,
            long nowNanos) {
        boolean transacted = mode == AcknowledgeMode.TRANSACTED;
        Operation send = new Operation.Send(
                queue.toString(), transacted, 0, message.laterParts().size() + 1, message.head());
        Call.Kind kind = transacted
                ? Call.Kind.TRANSACTED_SEND
                : message.persistent() ? Call.Kind.CHANGE : Call.Kind.EXPRESS_SEND;
        Call call = new Call(kind, send, message.laterParts(), message.bytes(), startedNanos);
        if (transacted) {
            // If this send ends the transaction, by the process's death, the receives before it count as attempts.
            reportReceipts();
            transaction.sent();
            commands.submit(call, true, message.timed() ? Outbox.SOON : Outbox.AT_LEISURE, nowNanos);
        } else {
            commands.submit(call, quiet, pressing ? Outbox.AT_ONCE : Outbox.SOON, nowNanos);
            if (quiet) {
                call.whenSettled(onQuietSendSettled);
                syncAlarm.setIfIdle(SYNC_DELAY_NANOS);
            }
        }
        return call;
    }

    /** The refusal of an earlier quiet send, if the application has not heard of it yet. */
    public @Nullable LannerException takeLateRefusal() {
        LannerException refusal = lateRefusal;
        lateRefusal = null;
        return refusal;
    }

    public Subscription subscribe(QueueName queue, String selector) {
        lastConsumer = lastConsumer % Integer.MAX_VALUE + 1;
        Subscription subscription = new Subscription(lastConsumer, queue, selector, this);
        subscriptions.put(lastConsumer, subscription);
        subscription.subscribe();
        return subscription;
    }

    public boolean hasUncommittedWork() {
        return transaction.hasWork();
    }

    /** There must be work to commit. Throws, after rolling back the rest, if some of it went with a link. */
    public Call commit() {
        if (transaction.isDoomed()) {
            rollback();
            throw Transaction.cutByLostLink();
        }
        reportReceipts();
        Call call = submit(Call.Kind.COMMIT, new Operation.Commit(transaction.sends()));
        transaction.end();
        return call;
    }

    /** Gives the call to wait for, or null if there is nothing to wait for. */
    public @Nullable Call rollback() {
        if (!mode.needsCommit()) {
            List.copyOf(subscriptions.values()).forEach(Subscription::fail);
        }
        boolean needed = transaction.hasWork() && connection.isUp();
        transaction.end();
        if (!needed) {
            return null;
        }
        reportReceipts();
        giveBack();
        return submit(Call.Kind.ON_THIS_LINK, new Operation.Rollback());
    }

    public Call reject(MessageRef message) {
        reportReceipts();
        return submit(Call.Kind.CHANGE, new Operation.Reject(message));
    }

    /** Returns all read-ahead. */
    public void giveBack() {
        subscriptions.values().forEach(Subscription::giveBack);
    }

    /** Whether every send and automatic acknowledgement is accounted for. */
    public boolean isConfirmed() {
        return replayLog.refs().isEmpty() && !commands.hasUnsettledChanges();
    }

    public void syncIfNeeded() {
        if (replayLog.uncovered() > 0 || commands.hasUnsettledChanges()) {
            sync();
        }
    }

    /** Asks for confirmation of everything so far. Without a link, resuming will ask. */
    public void sync() {
        if (connection.isUp() && !closed) {
            reportReceipts();
            long place = replayLog.cover();
            submit(Call.Kind.QUESTION, new Operation.Sync()).whenSettled(call -> {
                if (call.failure() == null) {
                    replayLog.forgetThrough(place);
                }
            });
        }
    }

    public void close() {
        if (!closed) {
            List.copyOf(subscriptions.values()).forEach(Subscription::close);
            reportReceipts();
            commands.tell(new Operation.CloseSession(), Outbox.SOON);
            end("The session was closed before the queue manager answered");
            connection.remove(id, this);
        }
    }

    Collection<Subscription> subscriptions() {
        return subscriptions.values();
    }

    @Nullable
    Subscription subscription(int consumer) {
        changed();
        return subscriptions.get(consumer);
    }

    boolean remove(int consumer) {
        return subscriptions.remove(consumer) != null;
    }

    void acknowledged(MessageRef message) {
        replayLog.add(message);
        if (replayLog.uncovered() >= ACKNOWLEDGEMENTS_PER_SYNC) {
            sync();
        } else {
            syncAlarm.setIfIdle(SYNC_DELAY_NANOS);
        }
    }

    void refused(Response.Refused refused) {
        Call call = commands.refused(refused.number());
        if (call != null) {
            call.fail(connection.knownQueues().explain(refused, call.operation));
        }
    }

    void linkLost() {
        transaction.linkLost();
        commands.linkLost();
        subscriptions.values().forEach(Subscription::linkLost);
        changed();
    }

    void resume(Resumption resumption) {
        commands.resume(resumption, connection.alarms().nowNanos());
        subscriptions.values().forEach(subscription -> subscription.resume(resumption));
        if (!replayLog.refs().isEmpty()) {
            sync();
        }
        changed();
    }

    void end(String cause) {
        closed = true;
        transaction.end();
        commands.failAll(cause);
        changed();
    }

    private void reportReceipts() {
        if (!subscriptions.isEmpty()) {
            subscriptions.values().forEach(Subscription::report);
        }
    }

    private void keepLateRefusal(Call call) {
        LannerException cause = call.failure();
        if (cause != null && !closed) {
            LannerException refusal = new LannerException(
                    cause.code(), "An earlier non-persistent send was refused: " + cause.getMessage());
            if (!connection.report(refusal) && lateRefusal == null) {
                lateRefusal = refusal;
            }
        }
    }
}
