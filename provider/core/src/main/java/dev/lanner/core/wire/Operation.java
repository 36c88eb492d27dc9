package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Request.Command} asks for. Success is a {@link Response.Done} unless an operation says otherwise. */
public sealed interface Operation {
    void write(Encoder out);

    static Operation read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case Open.TYPE -> new Open(in.text(), in.oneOf(Use.values()));
            case SendPart.TYPE -> new SendPart(in.count(), in.bytes());
            case Send.TYPE ->
                new Send(in.text(), in.oneOf(Use.values()), in.number(), in.count(), in.bytes(), in.text());
            case Commit.TYPE -> new Commit(in.count(), Memo.read(in));
            case Rollback.TYPE -> new Rollback();
            case Sync.TYPE -> new Sync();
            case Subscribe.TYPE ->
                new Subscribe(in.count(), in.text(), in.text(), in.bool(), Access.read(in), Membership.read(in));
            case Demand.TYPE -> new Demand(in.count(), in.number(), in.count(), in.count(), in.oneOf(Need.values()));
            case Handed.TYPE -> new Handed(in.count(), in.number());
            case Acknowledge.TYPE -> new Acknowledge(in.count(), in.number());
            case Claim.TYPE -> new Claim(in.count(), in.number());
            case Return.TYPE -> new Return(in.count(), in.number());
            case Unsubscribe.TYPE -> new Unsubscribe(in.count());
            case Poison.TYPE -> new Poison(MessageRef.read(in));
            case Browse.TYPE ->
                new Browse(in.text(), in.text(), in.number(), in.oneOf(Way.values()), in.count(), in.bool());
            case FetchPart.TYPE -> new FetchPart(MessageRef.read(in), in.count());
            case GrantIds.TYPE -> new GrantIds();
            case ClaimClientId.TYPE -> new ClaimClientId(in.text());
            case RefusalsSeen.TYPE -> new RefusalsSeen(in.number());
            case CloseSession.TYPE -> new CloseSession();
            case Goodbye.TYPE -> new Goodbye();
            case CreateQueue.TYPE -> new CreateQueue(in.text(), QueueSettings.read(in), QueueProperties.read(in));
            case DeleteQueue.TYPE -> new DeleteQueue(in.text());
            case PurgeQueue.TYPE -> new PurgeQueue(in.text());
            case PauseQueue.TYPE -> new PauseQueue(in.text(), in.bool());
            case DescribeQueue.TYPE -> new DescribeQueue(in.text());
            case ListQueues.TYPE -> new ListQueues(in.text());
            case Trying.TYPE -> new Trying(in.count(), in.number());
            case StepBranch.TYPE -> new StepBranch(in.oneOf(BranchStep.values()), BranchId.read(in), in.count());
            case ListBranches.TYPE -> new ListBranches(in.number(), in.bool());
            case DescribeBranch.TYPE -> new DescribeBranch(BranchId.read(in), in.count());
            case SetQueue.TYPE ->
                new SetQueue(in.text(), in.number(), QueueSettings.read(in), QueueProperties.read(in));
            case DescribeMachine.TYPE -> new DescribeMachine();
            case SetMachineQuota.TYPE -> new SetMachineQuota(in.number());
            case MoveAtCommit.TYPE -> new MoveAtCommit(MessageRef.read(in), in.text());
            case RejectAtCommit.TYPE -> new RejectAtCommit(MessageRef.read(in));
            case CheckMove.TYPE -> new CheckMove(in.text(), in.text());
            case IsLocked.TYPE -> new IsLocked(in.text(), in.number());
            case Secure.TYPE -> new Secure(SecurityChange.read(in));
            case ListAccounts.TYPE -> new ListAccounts(in.text());
            case ListGrants.TYPE -> new ListGrants(in.text(), in.count());
            case DropSubscription.TYPE -> new DropSubscription(in.text(), in.text());
            case SetMember.TYPE -> new SetMember(in.text(), in.text(), in.bool());
            case ListMembers.TYPE -> new ListMembers(in.text(), in.count());
            case ChangePeers.TYPE -> new ChangePeers(PeerChange.read(in));
            case ListPeers.TYPE -> new ListPeers(in.text());
            case ListOutgoing.TYPE -> new ListOutgoing(in.text());
            case ListPublicQueues.TYPE -> new ListPublicQueues(in.text());
            case Locate.TYPE -> new Locate(in.text());
            case ReadMemo.TYPE -> new ReadMemo(in.text());
            case ListConsumers.TYPE -> new ListConsumers(in.text());
            case Seize.TYPE ->
                new Seize(in.text(), in.list(Decoder::number), in.oneOf(Seize.Purpose.values()), in.text());
            case Adopt.TYPE -> new Adopt(in.count(), in.list(MessageRef::read), in.bool());
            case PullBackup.TYPE -> new PullBackup(in.number());
            case EndBackup.TYPE -> new EndBackup();
            default -> throw Decoder.malformed("no operation has type " + type);
        };
    }

    /** An operation that must take effect at most once, so that its outcome is kept for a client that reconnects. */
    sealed interface Change extends Operation {}

    /** An operation that changes nothing, and is answered from memory with a {@link Response.Answer}. */
    sealed interface Question extends Operation {}

    /** A notice about one consumer. */
    sealed interface ForConsumer extends Operation {
        int consumer();
    }

    /**
     * Checks that the queue allows this use, so that later sends need not wait for an answer. The answer's value has the
     * {@link Use#bit} of every use that it allows, and perhaps {@link Use#SENDS_WAIT}.
     */
    record Open(String queue, Use use) implements Operation {
        static final int TYPE = 1;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).oneOf(use);
        }
    }

    /** Part 1, 2 and so on of the next {@link Send}, which carries part 0. A failure is reported by that send. */
    record SendPart(int index, byte[] bytes) implements Operation {
        static final int TYPE = 2;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(index).bytes(bytes);
        }
    }

    /**
     * Stores a message. A transacted one is never refused: its failure is reported by the commit.
     *
     * @param ageMillis time since the application's call, which counts against its lifetime and delay
     * @param parts how many parts the message has, this one included
     * @param publisher for a topic, the name by which a {@link Membership} can leave this sender out
     */
    record Send(String queue, Use use, long ageMillis, int parts, byte[] head, String publisher) implements Change {
        static final int TYPE = 3;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .text(queue)
                    .oneOf(use)
                    .number(ageMillis)
                    .number(parts)
                    .bytes(head)
                    .text(publisher);
        }
    }

    /**
     * Publishes the session's transacted sends and removes the messages that it has {@link Handed}, atomically.
     *
     * @param sends how many transacted sends the client made; a mismatch rolls back
     */
    record Commit(int sends, @Nullable Memo memo) implements Change {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            Memo.write(memo, out.int8(TYPE).number(sends));
        }
    }

    /** Drops the transacted sends, and puts the handed messages back, each with one more failed attempt. */
    record Rollback() implements Operation {
        static final int TYPE = 5;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Done once everything that the session has asked for is on disk. */
    record Sync() implements Operation {
        static final int TYPE = 6;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /**
     * Starts a consumer, in epoch 0 and with no credit.
     *
     * @param selector empty for none
     * @param automatic whether it uses {@link Acknowledge}, and so may need a {@link Request.Replay}
     * @param membership for a topic, the subscription to find or make; the selector is then that of the subscription
     */
    record Subscribe(
            int consumer,
            String queue,
            String selector,
            boolean automatic,
            Access access,
            @Nullable Membership membership)
            implements Operation {
        static final int TYPE = 7;

        @Override
        public void write(Encoder out) {
            access.write(
                    out.int8(TYPE).number(consumer).text(queue).text(selector).bool(automatic));
            Membership.write(membership, out);
        }
    }

    /**
     * Replaces a consumer's credit and need.
     *
     * @param received the number of the last delivery that the client has; credit and need count from there
     * @param credit how many deliveries may follow that one; a need is good for one even without credit
     * @param creditBytes deliveries stop once those that follow have this many bytes
     */
    record Demand(int consumer, long received, int credit, int creditBytes, Need need) implements ForConsumer {
        static final int TYPE = 8;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .number(consumer)
                    .number(received)
                    .number(credit)
                    .number(creditBytes)
                    .oneOf(need);
        }
    }

    /** The application has the deliveries up to this number. They now await a commit or a rollback. */
    record Handed(int consumer, long through) implements ForConsumer {
        static final int TYPE = 9;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(through);
        }
    }

    /** Removes the deliveries up to this number, apart from any already {@link Handed}. */
    record Acknowledge(int consumer, long through) implements ForConsumer {
        static final int TYPE = 10;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(through);
        }
    }

    /**
     * The application may see the express deliveries up to this number before another {@link Acknowledge} is sent.
     * If the link is lost and no {@link Request.Replay} follows they are dropped, because they must not come twice.
     */
    record Claim(int consumer, long through) implements ForConsumer {
        static final int TYPE = 11;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(through);
        }
    }

    /**
     * Gives back every delivery after {@code kept}, with no attempt charged. The consumer enters its next epoch, with
     * no credit and no need, and its next delivery is {@code kept + 1}. Those up to {@code kept} stay as they are.
     */
    record Return(int consumer, long kept) implements ForConsumer {
        static final int TYPE = 12;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(kept);
        }
    }

    /** Ends a consumer. Deliveries neither handed nor acknowledged go back, with no attempt charged. */
    record Unsubscribe(int consumer) implements ForConsumer {
        static final int TYPE = 13;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer);
        }
    }

    /** Moves a message that the session holds to {@code ;poison} at once, whatever becomes of its transaction. */
    record Poison(MessageRef message) implements Change {
        static final int TYPE = 14;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
            message.write(out);
        }
    }

    /**
     * Asks for a {@link Response.Page} of the messages next to a lookup id; 0 is the start.
     *
     * @param waitMillis how long to wait for one. A session's next waiting browse ends the wait
     */
    record Browse(String queue, String selector, long from, Way way, int waitMillis, boolean bodies)
            implements Operation {
        static final int TYPE = 15;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .text(queue)
                    .text(selector)
                    .number(from)
                    .oneOf(way)
                    .number(waitMillis)
                    .bool(bodies);
        }
    }

    /** Asks for a {@link Response.Part} of a message that the session holds, or that ended its last page. */
    record FetchPart(MessageRef message, int index) implements Operation {
        static final int TYPE = 16;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
            message.write(out);
            out.number(index);
        }
    }

    /** Asks for {@link Response.Welcome#ID_BLOCK} more message ids. The first is the answer's value. */
    record GrantIds() implements Operation {
        static final int TYPE = 17;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Takes a JMS client id for as long as the link lasts. */
    record ClaimClientId(String clientId) implements Operation {
        static final int TYPE = 18;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(clientId);
        }
    }

    /** The client has read the refusals up to this command, so the queue manager may forget them. */
    record RefusalsSeen(long through) implements Operation {
        static final int TYPE = 19;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(through);
        }
    }

    /** Ends the session's consumers as {@link Unsubscribe} does, rolls back, and forgets the session. */
    record CloseSession() implements Operation {
        static final int TYPE = 20;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Closes every session, deletes the client's temporary queues and forgets the client. */
    record Goodbye() implements Operation {
        static final int TYPE = 21;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Creates a queue. A temporary one belongs to this client. */
    record CreateQueue(String queue, QueueSettings settings, QueueProperties properties) implements Change {
        static final int TYPE = 22;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
            settings.write(out);
            properties.write(out);
        }
    }

    /** Deletes a queue, its subqueues and their messages. The answer's value is how many messages. */
    record DeleteQueue(String queue) implements Change {
        static final int TYPE = 23;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Removes a queue's messages. The answer's value is how many. */
    record PurgeQueue(String queue) implements Change {
        static final int TYPE = 24;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Stops or resumes delivery from a queue. It still takes sends. */
    record PauseQueue(String queue, boolean paused) implements Change {
        static final int TYPE = 25;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).bool(paused);
        }
    }

    /** Asks for {@link Response.Queues} with this queue alone. */
    record DescribeQueue(String queue) implements Question {
        static final int TYPE = 26;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Asks for the {@link Response.Queues} that follow this name; empty is the start. An empty answer is the end. */
    record ListQueues(String after) implements Question {
        static final int TYPE = 27;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** The application is about to see this redelivery. If the client now dies, this is the message to blame. */
    record Trying(int consumer, long number) implements ForConsumer {
        static final int TYPE = 28;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(number);
        }
    }

    /**
     * One step of an XA branch. While a session is in a branch, its transacted sends and what it has {@link Handed} go
     * there.
     *
     * @param timeoutSeconds how long a branch that this step starts may stay unprepared
     */
    record StepBranch(BranchStep step, BranchId id, int timeoutSeconds) implements Operation {
        static final int TYPE = 29;

        @Override
        public void write(Encoder out) {
            id.write(out.int8(TYPE).oneOf(step));
            out.number(timeoutSeconds);
        }
    }

    /**
     * Asks for the {@link Response.Branches} whose number is above this one. An empty answer is the end.
     *
     * @param ofAllUsers has it refused for a user who would be shown only some
     */
    record ListBranches(long after, boolean ofAllUsers) implements Question {
        static final int TYPE = 30;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(after).bool(ofAllUsers);
        }
    }

    /** Asks for the next {@link Response.BranchMessages} of a prepared branch. An empty answer is the end. */
    record DescribeBranch(BranchId id, int skipped) implements Operation {
        static final int TYPE = 31;

        @Override
        public void write(Encoder out) {
            id.write(out.int8(TYPE));
            out.number(skipped);
        }
    }

    /** Changes a queue if it is still at this {@link QueueStatus#revision}. The answer's value is 1 if it was. */
    record SetQueue(String queue, long revision, QueueSettings settings, QueueProperties properties) implements Change {
        static final int TYPE = 32;

        @Override
        public void write(Encoder out) {
            settings.write(out.int8(TYPE).text(queue).number(revision));
            properties.write(out);
        }
    }

    /** Asks for {@link Response.Machine}. */
    record DescribeMachine() implements Question {
        static final int TYPE = 33;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Limits the size of all messages together. */
    record SetMachineQuota(long bytes) implements Change {
        static final int TYPE = 34;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(bytes);
        }
    }

    /** Has the commit move a message that the transaction has received, within its queue and subqueues. */
    record MoveAtCommit(MessageRef message, String target) implements Operation {
        static final int TYPE = 35;

        @Override
        public void write(Encoder out) {
            message.write(out.int8(TYPE));
            out.text(target);
        }
    }

    /** Has the commit count a message that the transaction has received as refused. */
    record RejectAtCommit(MessageRef message) implements Operation {
        static final int TYPE = 36;

        @Override
        public void write(Encoder out) {
            message.write(out.int8(TYPE));
        }
    }

    /** Checks that messages may move between these two. */
    record CheckMove(String source, String target) implements Operation {
        static final int TYPE = 37;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(source).text(target);
        }
    }

    /** The answer's value is 1 if a consumer or a transaction holds this message. */
    record IsLocked(String queue, long lookupId) implements Operation {
        static final int TYPE = 38;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).number(lookupId);
        }
    }

    /** Changes users, groups or rights. */
    record Secure(SecurityChange change) implements Change {
        static final int TYPE = 39;

        @Override
        public void write(Encoder out) {
            change.write(out.int8(TYPE));
        }
    }

    /** Asks for the {@link Response.Accounts} that follow this name; empty is the start. An empty answer is the end. */
    record ListAccounts(String after) implements Question {
        static final int TYPE = 40;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /**
     * Asks for the next {@link Response.Grants} that bear on a target, or for all if it is empty. An empty answer is the
     * end.
     */
    record ListGrants(String target, int skipped) implements Question {
        static final int TYPE = 41;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(target).number(skipped);
        }
    }

    /** Deletes a durable subscription that is not in use. */
    record DropSubscription(String clientId, String name) implements Change {
        static final int TYPE = 42;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(clientId).text(name);
        }
    }

    /** Has an ordinary queue get what is sent to a topic, or no longer. */
    record SetMember(String topic, String queue, boolean member) implements Change {
        static final int TYPE = 43;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(topic).text(queue).bool(member);
        }
    }

    /** Asks for the next {@link Response.Members} of a topic. An empty answer is the end. */
    record ListMembers(String topic, int skipped) implements Question {
        static final int TYPE = 44;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(topic).number(skipped);
        }
    }

    /** Changes the peers, or this queue manager's own name, id or state. */
    record ChangePeers(PeerChange change) implements Change {
        static final int TYPE = 45;

        @Override
        public void write(Encoder out) {
            change.write(out.int8(TYPE));
        }
    }

    /** Asks for the {@link Response.Peers} that follow this name; empty is the start. An empty answer is the end. */
    record ListPeers(String after) implements Question {
        static final int TYPE = 46;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.Outgoing} queues that follow this queue's name. */
    record ListOutgoing(String after) implements Question {
        static final int TYPE = 47;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.PublicQueues}, here and in the directory, that follow this path. */
    record ListPublicQueues(String after) implements Question {
        static final int TYPE = 48;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.Location} of a queue. */
    record Locate(String queue) implements Question {
        static final int TYPE = 49;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Asks for the {@link Response.Text} that this user's {@link Memo} left under the key. */
    record ReadMemo(String key) implements Question {
        static final int TYPE = 50;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(key);
        }
    }

    /** Asks for the {@link Response.Consumers} of a queue. */
    record ListConsumers(String queue) implements Question {
        static final int TYPE = 51;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /**
     * Takes messages into the session's transaction without delivering them, even if they wait or the queue is paused. The
     * answer is {@link Response.Seized}. Anything but a commit puts them back as they were.
     *
     * @param target for a move, the queue or one of its subqueues
     */
    record Seize(String queue, List<Long> lookupIds, Purpose purpose, String target) implements Operation {
        public static final int MESSAGES_MAX = 1000;

        static final int TYPE = 52;

        /** What the commit does with them. The order is on the wire. */
        public enum Purpose {
            MOVE,
            /** Removes them without a word, because the same commit sends them elsewhere. */
            PASS_ON,
            /** Removes them as a purge would. */
            DISCARD
        }

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).list(lookupIds, (id, to) -> to.number(id));
            out.oneOf(purpose).text(target);
        }
    }

    /**
     * Takes over messages that another session of this client has {@link Handed}, all or none, so that one commit settles them.
     *
     * @param unseen whether they never reached an application, so that a rollback charges no attempt
     */
    record Adopt(int session, List<MessageRef> messages, boolean unseen) implements Operation {
        static final int TYPE = 53;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).list(messages, MessageRef::write).bool(unseen);
        }
    }

    /**
     * Asks for a backup's pieces, one at a time and in order. The answer is a {@link Response.BackupPiece}.
     *
     * @param piece 0 starts a backup of the store as it is now
     */
    record PullBackup(long piece) implements Operation {
        static final int TYPE = 54;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(piece);
        }
    }

    /** Gives up the session's backup before its last piece. */
    record EndBackup() implements Operation {
        static final int TYPE = 55;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Which messages a {@link Browse} wants. The order is on the wire. */
    enum Way {
        PAGE,
        NEXT,
        /** Ignores the selector. */
        PREVIOUS,
        /** A page that also has those that wait for their time or are held. */
        INVENTORY
    }

    /** How badly a consumer wants its next delivery. The order is on the wire. */
    enum Need {
        /** Nobody is waiting. */
        NONE,
        /** The application waits, so other consumers' read-ahead may be recalled for it. */
        WAITING,
        /** The application waits only for what is there now: the answer is a delivery or {@link Response.Empty}. */
        NOW
    }
}
