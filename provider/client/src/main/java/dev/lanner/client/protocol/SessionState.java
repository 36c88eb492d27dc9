package dev.lanner.client.protocol;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import java.util.ArrayList;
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

    /** How soon it asks whether a send that nobody waits for was refused. */
    private static final long SEND_SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** This sync only trims the replay log. Sooner, a slow consumer would make one for every few messages. */
    private static final long ACKNOWLEDGEMENT_SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    final ConnectionState connection;
    final Commands commands;

    final ReplayLog replayLog;

    /** Those that may have something to report, so that a commit need not ask thousands of consumers. */
    final List<Receipts> unreported = new ArrayList<>();

    private final int id;
    private final Transaction transaction = new Transaction();
    private final AcknowledgeMode usualMode;
    private final Enlistment enlistment = new Enlistment();
    private final Map<Integer, Subscription> subscriptions = new LinkedHashMap<>();
    private final Alarms.Alarm sendSync;
    private final Alarms.Alarm acknowledgementSync;
    private final Consumer<Call> onQuietSendSettled = this::keepLateRefusal;
    private volatile String publisher = "";
    private int lastConsumer;
    private long changes;

    private volatile boolean begun;
    private volatile boolean closed;
    private @Nullable LannerException lateRefusal;

    SessionState(int id, AcknowledgeMode mode, ConnectionState connection) {
        this.id = id;
        this.usualMode = mode;
        this.connection = connection;
        this.commands = new Commands(id, connection.outbox());
        this.replayLog = new ReplayLog(connection);
        this.sendSync = connection.alarms().create(this::syncIfNeeded);
        this.acknowledgementSync = connection.alarms().create(this::syncIfNeeded);
    }

    public static LannerException closedError() {
        return new LannerException(
                ErrorCode.CLOSED, "The session, its connection or its factory is closed, so nothing was done.");
    }

    /** In an XA branch, or after {@link #begin}, any session is transacted. A batch always is. */
    public AcknowledgeMode mode() {
        return begun || enlistment.active() != null || usualMode == AcknowledgeMode.BATCH
                ? AcknowledgeMode.TRANSACTED
                : usualMode;
    }

    public Enlistment enlistment() {
        return enlistment;
    }

    /** Makes the session transacted until the next commit or rollback. */
    public void begin() {
        reportReceipts();
        begun = true;
        enlistment.moveMark();
        enlistment.forgetFailure();
        if (!takeMessagesInHand()) {
            transaction.received();
            transaction.linkLost();
        }
    }

    /** Any thread may ask, as with {@link #isClosed}. */
    public boolean hasBegun() {
        return begun;
    }

    /** Sends a step of an XA branch, after the receipts that belong before it. The link must be up. */
    public Call step(BranchOperation.StepBranch step, boolean quiet) {
        return step(Call.Kind.BRANCH_STEP, step, quiet);
    }

    public Call step(Call.Kind kind, BranchOperation.StepBranch step, boolean quiet) {
        reportReceipts();
        if (step.step() == BranchStep.FAIL || step.step() == BranchStep.ROLLBACK) {
            giveBack(); // So that what is rolled back comes before it.
        }
        long now = connection.alarms().nowNanos();
        Call call = new Call(kind, step, now);
        commands.submit(call, quiet, step.step().enters() ? RequestOutbox.AT_LEISURE : RequestOutbox.SOON, now);
        return call;
    }

    /** The session's work goes into this branch from now on. */
    public void enter(BranchId branch) {
        enlistment.enter(branch);
        if (!takeMessagesInHand()) {
            commands.tell(new BranchOperation.StepBranch(BranchStep.FAIL, branch, 0), RequestOutbox.SOON);
            enlistment.cut(branch);
        }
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
        commands.submit(call, false, RequestOutbox.SOON, now);
        return call;
    }

    /** Any thread may call it. */
    public void publishAs(String name) {
        publisher = name;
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
            Use use,
            OutgoingMessage message,
            boolean quiet,
            boolean pressing,
            long startedNanos,
            long nowNanos) {
        boolean transacted = mode() == AcknowledgeMode.TRANSACTED;
        EncodedMessage encoded = message.encoded();
        Operation send = new SessionOperation.Send(
                queue.toString(),
                useOfSend(use),
                message.ageMillis(),
                encoded.laterParts().size() + 1,
                encoded.head(),
                queue.isTopic() ? publisher : "");
        Call.Kind kind = transacted
                ? Call.Kind.TRANSACTED_SEND
                : message.persistent() ? Call.Kind.CHANGE : Call.Kind.EXPRESS_SEND;
        Call call = new Call(kind, send, encoded.laterParts(), (int) encoded.size(), startedNanos);
        if (transacted) {
            reportReceipts();
            noteSent();
            commands.submit(call, true, message.timed() ? RequestOutbox.SOON : RequestOutbox.AT_LEISURE, nowNanos);
        } else {
            commands.submit(call, quiet, pressing ? RequestOutbox.AT_ONCE : RequestOutbox.SOON, nowNanos);
            if (quiet) {
                call.whenSettled(onQuietSendSettled);
                sendSync.setIfIdle(SEND_SYNC_NANOS);
            }
        }
        return call;
    }

    /** A transaction or a branch overrides the use that a send would have alone. */
    public Use useOfSend(Use alone) {
        if (usualMode == AcknowledgeMode.BATCH) {
            return Use.SEND_IN_BATCH;
        }
        return mode() == AcknowledgeMode.TRANSACTED ? Use.SEND_IN_TRANSACTION : alone;
    }

    /** The refusal of an earlier quiet send, if the application has not heard of it yet. */
    public @Nullable LannerException takeLateRefusal() {
        LannerException refusal = lateRefusal;
        lateRefusal = null;
        return refusal;
    }

    public Subscription subscribe(QueueName queue, String selector, Access access, @Nullable Membership membership) {
        lastConsumer = lastConsumer % Integer.MAX_VALUE + 1;
        Subscription subscription = new Subscription(lastConsumer, queue, selector, access, membership, this);
        subscriptions.put(lastConsumer, subscription);
        subscription.subscribe();
        return subscription;
    }

    public boolean hasWork() {
        return transaction.hasWork();
    }

    /** Null if there is no work. Throws, after rolling back the rest, if some of it went with a link. */
    public @Nullable Call commit(@Nullable Memo memo) {
        return commit(memo, transaction.sends());
    }

    /** A commit that claims a send too many, so that it is checked like any other and then always rolled back. */
    public @Nullable Call rehearse() {
        return commit(null, transaction.sends() + 1);
    }

    private @Nullable Call commit(@Nullable Memo memo, int sends) {
        if (!transaction.hasWork() && memo == null) {
            endTransaction();
            return null;
        }
        if (transaction.isDoomed()) {
            rollback();
            throw Transaction.cutByLostLink();
        }
        reportReceipts();
        Call call = submit(Call.Kind.COMMIT, new SessionOperation.Commit(sends, memo));
        endTransaction();
        return call;
    }

    /** Gives the call to wait for, or null if there is nothing to wait for. */
    public @Nullable Call rollback() {
        if (!mode().needsCommit()) {
            List.copyOf(subscriptions.values()).forEach(Subscription::fail);
        } else if (mode() == AcknowledgeMode.TRANSACTED) {
            enlistment.moveMark();
        }
        boolean needed = transaction.hasWork() && connection.isUp();
        if (needed) {
            reportReceipts();
            giveBack();
        }
        endTransaction();
        if (!needed) {
            return null;
        }
        return submit(Call.Kind.ON_THIS_LINK, new SessionOperation.Rollback());
    }

    /** For an operation on a message that the application has. */
    public Call submitAfterReceipts(Call.Kind kind, Operation operation) {
        reportReceipts();
        return submit(kind, operation);
    }

    /** The link must be up. */
    public Call seize(MessageOperation.Seize seize) {
        noteReceived();
        return submit(Call.Kind.ON_THIS_LINK, seize);
    }

    /** The link must be up. */
    public Call adopt(SessionState from, List<MessageRef> messages, boolean unseen) {
        from.reportReceipts();
        noteReceived();
        return submit(Call.Kind.ON_THIS_LINK, new MessageOperation.Adopt(from.id, messages, unseen));
    }

    /** Returns all read-ahead. */
    public void giveBack() {
        subscriptions.values().forEach(Subscription::giveBack);
    }

    /** Whether every send and automatic acknowledgement is accounted for. */
    public boolean isConfirmed() {
        return replayLog.refs().isEmpty() && !commands.hasUnsettledChanges();
    }

    public long unconfirmedExpressSends() {
        return commands.unsettledExpressSends();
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
            submit(Call.Kind.QUESTION, new SessionOperation.Sync()).whenSettled(call -> {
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
            commands.tell(new SessionOperation.CloseSession(), RequestOutbox.SOON);
            end("The session was closed before the queue manager answered");
            connection.remove(id, this);
        }
    }

    boolean mayAcknowledgeAutomatically() {
        return !usualMode.needsCommit();
    }

    /** A branch keeps its own account of its work, in the queue manager. */
    void noteReceived() {
        if (enlistment.active() == null) {
            transaction.received();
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
            acknowledgementSync.setIfIdle(ACKNOWLEDGEMENT_SYNC_NANOS);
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
        enlistment.linkLost();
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
        commands.end(cause);
        changed();
    }

    private void noteSent() {
        if (enlistment.active() == null) {
            transaction.sent();
        }
    }

    private void endTransaction() {
        transaction.end();
        if (begun) {
            begun = false;
            enlistment.moveMark();
        }
    }

    /** False if the application has a message whose delivery went with a link, so that the work cannot commit. */
    private boolean takeMessagesInHand() {
        boolean whole = true;
        for (Subscription subscription : subscriptions.values()) {
            whole &= subscription.joinTransaction();
        }
        return whole;
    }

    private void reportReceipts() {
        if (!unreported.isEmpty()) {
            unreported.forEach(Receipts::reportListed);
            unreported.clear();
        }
    }

    private void keepLateRefusal(Call call) {
        LannerException cause = call.failure();
        if (cause != null && !closed) {
            String fate = cause.code() == ErrorCode.OUTCOME_UNKNOWN ? "may be lost: " : "was refused: ";
            LannerException refusal =
                    new LannerException(cause.code(), "An earlier non-persistent send " + fate + cause.getMessage());
            if (!connection.report(refusal) && lateRefusal == null) {
                lateRefusal = refusal;
            }
        }
    }
}
