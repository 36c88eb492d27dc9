package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import java.util.List;
import java.util.UUID;

/** A frame from the queue manager to a client. */
public sealed interface Response extends Frame {
    static Response read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case Welcome.TYPE ->
                new Welcome(
                        in.uuid(),
                        Stamp.read(in),
                        in.number(),
                        in.count(),
                        in.bool(),
                        in.bool(),
                        in.list(Outcome::read));
            case Dismissed.TYPE -> new Dismissed(Outcome.Refusal.codeFrom(in), in.text());
            case Pong.TYPE -> new Pong();
            case Pulse.TYPE -> new Pulse();
            case Done.TYPE -> new Done(in.count(), in.number(), in.number());
            case Refused.TYPE -> new Refused(in.count(), in.number(), Outcome.Refusal.codeFrom(in), in.text());
            case Delivery.TYPE ->
                new Delivery(in.count(), in.count(), in.count(), in.number(), in.bool(), QueuedMessage.read(in));
            case Empty.TYPE -> new Empty(in.count(), in.count(), in.count());
            case Recall.TYPE -> new Recall(in.count(), in.count(), in.count());
            case Cancelled.TYPE -> new Cancelled(in.count(), in.count(), Outcome.Refusal.codeFrom(in), in.text());
            case Page.TYPE -> new Page(in.count(), in.number(), in.list(QueuedMessage::read));
            case Part.TYPE -> new Part(in.count(), in.number(), in.bytes());
            case Queues.TYPE -> new Queues(in.count(), in.number(), in.list(QueueStatus::read));
            case Branches.TYPE -> new Branches(in.count(), in.number(), in.list(BranchStatus::read));
            case BranchMessages.TYPE -> new BranchMessages(in.count(), in.number(), in.list(BranchMessage::read));
            case Machine.TYPE -> new Machine(in.count(), in.number(), MachineStatus.read(in));
            case Accounts.TYPE -> new Accounts(in.count(), in.number(), in.list(Account::read));
            case Grants.TYPE -> new Grants(in.count(), in.number(), in.list(Grant::read));
            case Members.TYPE -> new Members(in.count(), in.number(), in.list(MemberStatus::read));
            case Peers.TYPE -> new Peers(in.count(), in.number(), in.list(PeerStatus::read));
            case Outgoing.TYPE -> new Outgoing(in.count(), in.number(), in.list(OutgoingStatus::read));
            case PublicQueues.TYPE -> new PublicQueues(in.count(), in.number(), in.list(PublicQueue::read));
            case Location.TYPE -> new Location(in.count(), in.number(), in.text(), in.uuid(), in.text(), in.text());
            case Peer.TYPE -> new Peer(PeerFrame.read(in));
            case Text.TYPE -> new Text(in.count(), in.number(), in.text());
            case Consumers.TYPE -> new Consumers(in.count(), in.number(), in.list(ConsumerStatus::read));
            case Seized.TYPE -> new Seized(in.count(), in.number(), in.list(Decoder::number));
            case BackupPiece.TYPE -> new BackupPiece(in.count(), in.number(), JournalPiece.read(in));
            default -> throw Decoder.malformed("no response has type " + type);
        };
    }

    /** The answer to a question. It confirms nothing else, and may overtake the answers to earlier commands. */
    sealed interface Answer extends Response {
        int session();

        long number();
    }

    /**
     * The answer to {@link Request.Hello}.
     *
     * @param firstId the first of {@link #ID_BLOCK} message ids for this client
     * @param sameRun whether the outcomes cover express sends too, which they do not after a restart
     * @param forgotten whether the client's earlier commands can no longer be accounted for
     * @param outcomes unless forgotten, a session that is not listed has had no command take effect
     */
    record Welcome(
            UUID manager,
            Stamp stamp,
            long firstId,
            int messageBytesMax,
            boolean sameRun,
            boolean forgotten,
            List<Outcome> outcomes)
            implements Response {
        public static final int ID_BLOCK = 1 << 16;

        static final int TYPE = 1;

        @Override
        public void write(Encoder out) {
            stamp.write(out.int8(TYPE).uuid(manager));
            out.number(firstId)
                    .number(messageBytesMax)
                    .bool(sameRun)
                    .bool(forgotten)
                    .list(outcomes, Outcome::write);
        }
    }

    /** The last frame on a link that the queue manager closes for a cause. */
    record Dismissed(ErrorCode code, String cause) implements Response {
        static final int TYPE = 2;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(code.name()).text(cause);
        }
    }

    /** The answer to {@link Request.Ping}. */
    record Pong() implements Response {
        static final int TYPE = 3;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** This command is carried out and durable, as is every earlier change by the session that was not refused. */
    record Done(int session, long number, long value) implements Response {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).number(value);
        }
    }

    /** This command took no effect, except that a refused commit has rolled back. */
    record Refused(int session, long number, ErrorCode code, String cause) implements Response {
        static final int TYPE = 5;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).text(code.name()).text(cause);
        }
    }

    /**
     * A lease on a message. The client ignores one from an earlier epoch.
     *
     * @param alone whether the next will come only for a need, whatever the credit
     */
    record Delivery(int session, int consumer, int epoch, long number, boolean alone, QueuedMessage message)
            implements Response {
        static final int TYPE = 6;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .number(session)
                    .number(consumer)
                    .number(epoch)
                    .number(number)
                    .bool(alone);
            message.write(out);
        }
    }

    /** The answer to {@link ConsumerOperation.Need#NOW} when no message is there. */
    record Empty(int session, int consumer, int epoch) implements Response {
        static final int TYPE = 7;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(consumer).number(epoch);
        }
    }

    /** Asks for an {@link ConsumerOperation.Return} at once. The client ignores one from an earlier epoch. */
    record Recall(int session, int consumer, int epoch) implements Response {
        static final int TYPE = 8;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(consumer).number(epoch);
        }
    }

    /** The consumer has ended, because its queue is gone. */
    record Cancelled(int session, int consumer, ErrorCode code, String cause) implements Response {
        static final int TYPE = 9;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(consumer).text(code.name()).text(cause);
        }
    }

    /** The next messages of a browse; none at the end. Only the last can have more than one part. */
    record Page(int session, long number, List<QueuedMessage> messages) implements Answer {
        static final int TYPE = 10;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(messages, QueuedMessage::write);
        }
    }

    /** The answer to {@link MessageOperation.FetchPart}. */
    record Part(int session, long number, byte[] bytes) implements Answer {
        static final int TYPE = 11;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).bytes(bytes);
        }
    }

    /** The answer to {@link QueueOperation.DescribeQueue} and {@link QueueOperation.ListQueues}. */
    record Queues(int session, long number, List<QueueStatus> queues) implements Answer {
        static final int TYPE = 12;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(queues, QueueStatus::write);
        }
    }

    /** The answer to {@link BranchOperation.ListBranches}. */
    record Branches(int session, long number, List<BranchStatus> branches) implements Answer {
        static final int TYPE = 13;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(branches, BranchStatus::write);
        }
    }

    /** The answer to {@link BranchOperation.DescribeBranch}. */
    record BranchMessages(int session, long number, List<BranchMessage> messages) implements Answer {
        static final int TYPE = 14;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(messages, BranchMessage::write);
        }
    }

    /** The answer to {@link ManagerOperation.DescribeMachine}. */
    record Machine(int session, long number, MachineStatus status) implements Answer {
        static final int TYPE = 15;

        @Override
        public void write(Encoder out) {
            status.write(out.int8(TYPE).number(session).number(number));
        }
    }

    /** A cluster's leader sends one as a link opens, and then at each interval, so that its death shows within seconds. */
    record Pulse() implements Response {
        public static final int INTERVAL_MILLIS = 400;

        /** By then the other members have elected a new leader. */
        public static final int SILENCE_MILLIS_MAX = 1_600;

        static final int TYPE = 28;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** The answer to {@link ManagerOperation.ListAccounts}. */
    record Accounts(int session, long number, List<Account> accounts) implements Answer {
        static final int TYPE = 16;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(accounts, Account::write);
        }
    }

    /** The answer to {@link ManagerOperation.ListGrants}. */
    record Grants(int session, long number, List<Grant> grants) implements Answer {
        static final int TYPE = 17;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(grants, Grant::write);
        }
    }

    /** The answer to {@link QueueOperation.ListMembers}. */
    record Members(int session, long number, List<MemberStatus> members) implements Answer {
        static final int TYPE = 18;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(members, MemberStatus::write);
        }
    }

    /** The answer to {@link ManagerOperation.ListPeers}. */
    record Peers(int session, long number, List<PeerStatus> peers) implements Answer {
        static final int TYPE = 19;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(peers, PeerStatus::write);
        }
    }

    /** The answer to {@link ManagerOperation.ListOutgoing}. */
    record Outgoing(int session, long number, List<OutgoingStatus> queues) implements Answer {
        static final int TYPE = 20;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(queues, OutgoingStatus::write);
        }
    }

    /** The answer to {@link ManagerOperation.ListPublicQueues}. */
    record PublicQueues(int session, long number, List<PublicQueue> queues) implements Answer {
        static final int TYPE = 21;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(queues, PublicQueue::write);
        }
    }

    /**
     * The answer to {@link ManagerOperation.Locate}.
     *
     * @param host the queue manager that has the queue, or empty if it is here
     * @param id that of the host, or zeros if it has not been heard of
     * @param url that of the host, or empty if no administrator gave one
     * @param queue its name there
     */
    record Location(int session, long number, String host, UUID id, String url, String queue) implements Answer {
        static final int TYPE = 22;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .number(session)
                    .number(number)
                    .text(host)
                    .uuid(id)
                    .text(url)
                    .text(queue);
        }
    }

    /** From the queue manager that was called to the one that opened the link. */
    record Peer(PeerFrame frame) implements Response {
        static final int TYPE = 23;

        @Override
        public void write(Encoder out) {
            frame.write(out.int8(TYPE));
        }
    }

    /** The answer to {@link SessionOperation.ReadMemo}: empty if there is none. */
    record Text(int session, long number, String text) implements Answer {
        static final int TYPE = 24;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).text(text);
        }
    }

    /** The answer to {@link QueueOperation.ListConsumers}: up to 1,000, those that have held a message longest first. */
    record Consumers(int session, long number, List<ConsumerStatus> consumers) implements Answer {
        static final int TYPE = 25;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(consumers, ConsumerStatus::write);
        }
    }

    /** The answer to {@link MessageOperation.Seize}. It leaves out messages that are gone or held. */
    record Seized(int session, long number, List<Long> lookupIds) implements Answer {
        static final int TYPE = 26;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).number(number).list(lookupIds, (id, to) -> to.number(id));
        }
    }

    /** The answer to {@link ManagerOperation.PullBackup}. */
    record BackupPiece(int session, long number, JournalPiece piece) implements Answer {
        static final int TYPE = 27;

        @Override
        public void write(Encoder out) {
            piece.write(out.int8(TYPE).number(session).number(number));
        }
    }
}
