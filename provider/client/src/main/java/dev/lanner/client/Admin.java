package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchMessage;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Creates, inspects and removes queues, and decides XA branches that are in doubt. A change is on disk when its call returns. */
public final class Admin {
    private final Caller caller;

    Admin(Caller caller) {
        this.caller = caller;
    }

    public void create(QueueName queue, QueueSettings settings) {
        create(queue, settings, QueueProperties.DEFAULT);
    }

    public void create(QueueName queue, QueueSettings settings, QueueProperties properties) {
        change(new QueueOperation.CreateQueue(queue.toString(), settings, properties));
        caller.exchange.run(() -> caller.connection.queueCreated(queue));
    }

    /** Applies the changes to what the queue has now. They are applied again if someone else changes it meanwhile. */
    public void update(
            QueueName queue, UnaryOperator<QueueSettings> settings, UnaryOperator<QueueProperties> properties) {
        Operation set;
        do {
            QueueStatus now = describe(queue);
            set = new QueueOperation.SetQueue(
                    queue.toString(),
                    now.revision(),
                    settings.apply(now.settings()),
                    properties.apply(now.properties()));
        } while (change(set).value() == 0);
        caller.exchange.run(() -> caller.connection.knownQueues().forget(queue));
    }

    public MachineStatus machine() {
        return caller.ask(new ManagerOperation.DescribeMachine(), Response.Machine.class)
                .status();
    }

    /** Returns once the change has begun. Asking again does no harm. */
    public void changeCluster(ClusterChange change) {
        change(new ManagerOperation.ChangeCluster(change));
    }

    public void setMachineQuota(long bytes) {
        change(new ManagerOperation.SetMachineQuota(bytes));
        caller.exchange.run(caller.connection.knownQueues()::clear);
    }

    /** Deletes the queue with its subqueues, and says how many messages went with them. */
    public long delete(QueueName queue) {
        long messages = change(new QueueOperation.DeleteQueue(queue.toString())).value();
        caller.exchange.run(() -> caller.connection.queueDeleted(queue));
        return messages;
    }

    /** Says how many messages it removed. */
    public long purge(QueueName queue) {
        return change(new QueueOperation.PurgeQueue(queue.toString())).value();
    }

    public void pause(QueueName queue) {
        change(new QueueOperation.PauseQueue(queue.toString(), true));
    }

    public void resume(QueueName queue) {
        change(new QueueOperation.PauseQueue(queue.toString(), false));
    }

    public QueueStatus describe(QueueName queue) {
        return caller.ask(new QueueOperation.DescribeQueue(queue.toString()), Response.Queues.class)
                .queues()
                .get(0);
    }

    /** Up to 1,000, and first those that have held a message longest. */
    public List<ConsumerStatus> consumers(QueueName queue) {
        return caller.ask(new QueueOperation.ListConsumers(queue.toString()), Response.Consumers.class)
                .consumers();
    }

    /** What this user's last commit with a memo left under the key, or an empty string. */
    public String recall(String key) {
        return caller.ask(new SessionOperation.ReadMemo(key), Response.Text.class)
                .text();
    }

    /** Every queue that the user may see, in order of name, without topics, subscriptions and outgoing queues. */
    public List<QueueStatus> list() {
        return listWhere(name -> !name.isTopic() && !name.isSubscription() && !name.isOutgoing());
    }

    public List<QueueStatus> topics() {
        return listWhere(QueueName::isTopic);
    }

    /** A topic's subscriptions and member queues that the user may see, oldest first. */
    public List<MemberStatus> members(QueueName topic) {
        return caller.askForAll(
                all -> new QueueOperation.ListMembers(topic.toString(), all.size()),
                Response.Members.class,
                Response.Members::members);
    }

    /** Has an ordinary queue get what is sent to the topic, as a member of a distribution list does, or no longer. */
    public void setMember(QueueName topic, QueueName queue, boolean member) {
        change(new QueueOperation.SetMember(topic.toString(), queue.toString(), member));
        caller.exchange.run(() -> caller.connection.knownQueues().forget(topic));
    }

    public List<QueueStatus> listWhere(Predicate<QueueName> wanted) {
        List<QueueStatus> queues = caller.askForAll(
                all -> new QueueOperation.ListQueues(Caller.lastOf(all, QueueStatus::name)),
                Response.Queues.class,
                Response.Queues::queues);
        return queues.stream()
                .filter(status -> wanted.test(QueueName.parse(status.name())))
                .toList();
    }

    /** The XA branches that are prepared, or that an operator has decided, oldest first. */
    public List<BranchStatus> branches() {
        return branches(false);
    }

    /** Throws {@code ACCESS_DENIED} to a user from whom {@link #branches()} would hide those of others. */
    public List<BranchStatus> branchesOfAllUsers() {
        return branches(true);
    }

    private List<BranchStatus> branches(boolean ofAllUsers) {
        return caller.askForAll(
                all -> new BranchOperation.ListBranches(
                        all.isEmpty() ? 0 : all.get(all.size() - 1).number(), ofAllUsers),
                Response.Branches.class,
                Response.Branches::branches);
    }

    /** Passes on what a prepared branch sends, and then what it receives. */
    public void messagesOf(BranchId branch, Consumer<BranchMessage> reader) {
        int seen = 0;
        List<BranchMessage> page;
        do {
            page = caller.ask(new BranchOperation.DescribeBranch(branch, seen), Response.BranchMessages.class)
                    .messages();
            page.forEach(reader);
            seen += page.size();
        } while (!page.isEmpty());
    }

    /** Commits a prepared branch without its coordinator, which hears of it as a heuristic outcome. */
    public void forceCommit(BranchId branch) {
        decide(BranchStep.FORCE_COMMIT, branch);
    }

    public void forceRollback(BranchId branch) {
        decide(BranchStep.FORCE_ROLLBACK, branch);
    }

    /** Drops the record of a forced outcome. */
    public void forget(BranchId branch) {
        decide(BranchStep.FORGET, branch);
    }

    /**
     * Passes on the store as it is now, piece by piece, for an administrator. The receiver may take up to 60 s over each.
     * A lost link ends the backup.
     */
    public void backUp(Consumer<JournalPiece> receiver) {
        JournalPiece piece;
        long asked = 0;
        do {
            piece = caller.ask(new ManagerOperation.PullBackup(asked++), Response.BackupPiece.class)
                    .piece();
            try {
                receiver.accept(piece);
            } catch (RuntimeException failure) {
                caller.exchange.run(() -> {
                    if (caller.connection.isUp()) {
                        caller.awaitBriefly(
                                caller.session.submit(Call.Kind.ON_THIS_LINK, new ManagerOperation.EndBackup()));
                    }
                });
                throw failure;
            }
        } while (!piece.last());
    }

    private void decide(BranchStep step, BranchId branch) {
        caller.call(Call.Kind.BRANCH_STEP, new BranchOperation.StepBranch(step, branch, 0));
    }

    private Call change(Operation operation) {
        return caller.call(Call.Kind.CHANGE, operation);
    }
}
