package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;
import java.util.UUID;

/**
 * What two queue managers say to each other. Either may send any of these, whoever opened the link.
 *
 * <p>A <em>stream</em> is one outgoing queue of the sender. A <em>round</em> is one attempt to send what is in it.
 */
public sealed interface PeerFrame {
    void write(Encoder out);

    static PeerFrame read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case Introduce.TYPE -> new Introduce(in.text(), in.uuid(), in.list(Decoder::uuid), in.bool());
            case Reckoning.TYPE -> new Reckoning(in.number(), in.number(), in.list(Decoder::number), in.number());
            case Progress.TYPE -> new Progress(in.number(), in.number());
            case Settled.TYPE -> new Settled(in.list(Decoder::number));
            case Part.TYPE -> new Part(in.number(), in.count(), expect(SessionOperation.SendPart.class, in));
            case Forward.TYPE ->
                new Forward(
                        in.number(),
                        in.count(),
                        in.number(),
                        in.bool(),
                        Passage.read(in),
                        expect(SessionOperation.Send.class, in));
            case End.TYPE -> new End(in.number(), in.count(), in.bool());
            case Answer.TYPE -> new Answer(in.number(), in.count(), in.number(), Reason.of(in.count()), in.text());
            case Again.TYPE -> new Again(in.number(), in.count(), in.text());
            case Listing.TYPE -> new Listing(in.text(), in.uuid(), in.list(PublicQueue::read), in.bool());
            case Group.TYPE -> new Group(in.list(Decoder::text));
            default -> throw Decoder.malformed("no frame between peers has type " + type);
        };
    }

    /**
     * The first frame.
     *
     * @param former the ids that it had before it was renewed
     * @param joins whether it takes the other for its directory
     */
    record Introduce(String name, UUID id, List<UUID> former, boolean joins) implements PeerFrame {
        static final int TYPE = 1;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .text(name)
                    .uuid(id)
                    .list(former, (each, to) -> to.uuid(each))
                    .bool(joins);
        }
    }

    /**
     * The second frame. A queue manager whose own count is below what the other has seen has been restored or copied.
     *
     * @param count the sender's last {@link Progress#count} for this peer
     * @param seen the last one that it has had from this peer
     * @param runs when the sender started, for its last few starts that met this peer. Two copies of a folder differ here, even at equal counts
     * @param seenRun the start of this peer that it last had a link with, or 0
     */
    record Reckoning(long count, long seen, List<Long> runs, long seenRun) implements PeerFrame {
        static final int TYPE = 2;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .number(count)
                    .number(seen)
                    .list(runs, (each, to) -> to.number(each))
                    .number(seenRun);
        }
    }

    /**
     * Comes before a batch of cargo or of answers.
     *
     * @param count rises with each batch, and is on the sender's disk
     * @param bytes the {@link Cargo#cost} of what it has now dealt with, which frees that much of the window
     */
    record Progress(long count, long bytes) implements PeerFrame {
        static final int TYPE = 3;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(count).number(bytes);
        }
    }

    /** Every stream that is not listed has nothing to send again, so the other may forget it. */
    record Settled(List<Long> streams) implements PeerFrame {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).list(streams, (each, to) -> to.number(each));
        }
    }

    /** A later part of the next {@link Forward}. */
    record Part(long stream, int round, SessionOperation.SendPart part) implements Cargo {
        static final int TYPE = 5;

        @Override
        public int cost() {
            return part.bytes().length;
        }

        @Override
        public void write(Encoder out) {
            part.write(out.int8(TYPE).number(stream).number(round));
        }
    }

    /**
     * A message. One that was sent in a transaction waits for its {@link End}.
     *
     * @param key its lookup id in the outgoing queue. Within a priority, keys rise and are sent in order
     * @param first whether the sender is sure that it has never transmitted it
     */
    record Forward(long stream, int round, long key, boolean first, Passage passage, SessionOperation.Send send)
            implements Cargo {
        static final int TYPE = 6;

        @Override
        public int cost() {
            return send.head().length + OVERHEAD;
        }

        @Override
        public void write(Encoder out) {
            passage.write(
                    out.int8(TYPE).number(stream).number(round).number(key).bool(first));
            send.write(out);
        }
    }

    /** Ends a transaction. */
    record End(long stream, int round, boolean commit) implements Cargo {
        static final int TYPE = 7;

        @Override
        public int cost() {
            return OVERHEAD;
        }

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(stream).number(round).bool(commit);
        }
    }

    /**
     * Settles the unanswered messages of this key's priority, up to it.
     *
     * @param refusal {@link Reason#NONE} if they are stored, now or earlier
     */
    record Answer(long stream, int round, long key, Reason refusal, String cause) implements PeerFrame {
        static final int TYPE = 8;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .number(stream)
                    .number(round)
                    .number(key)
                    .number(refusal.code())
                    .text(cause);
        }
    }

    /**
     * Nothing more of this round is taken, so what is unanswered must come again in the next.
     *
     * @param cause why the sender should pause first, or empty
     */
    record Again(long stream, int round, String cause) implements PeerFrame {
        static final int TYPE = 9;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(stream).number(round).text(cause);
        }
    }

    /** A page of one host's public queues. The last page replaces what was known. */
    record Listing(String host, UUID id, List<PublicQueue> queues, boolean last) implements PeerFrame {
        static final int TYPE = 10;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(host).uuid(id).list(queues, PublicQueue::write).bool(last);
        }
    }

    /** From a directory: every host that it lists. */
    record Group(List<String> hosts) implements PeerFrame {
        static final int TYPE = 11;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).list(hosts, (each, to) -> to.text(each));
        }
    }

    /** A frame that counts against the link's window. */
    sealed interface Cargo extends PeerFrame {
        int OVERHEAD = 200;

        long stream();

        int round();

        int cost();
    }

    private static <T extends Operation> T expect(Class<T> type, Decoder in) {
        Operation operation = Operation.read(in);
        if (!type.isInstance(operation)) {
            throw Decoder.malformed("a peer's frame holds the wrong operation");
        }
        return type.cast(operation);
    }
}
