package dev.lanner.core.wire;

import dev.lanner.core.bytes.Encoder;
import java.util.List;

/** Looking at messages, and moving or refusing single ones. */
public sealed interface MessageOperation extends Operation {
    /**
     * Asks for a {@link Response.Page} of the messages next to a lookup id; 0 is the start.
     *
     * @param waitMillis how long to wait for one. A session's next waiting browse ends the wait
     */
    record Browse(String queue, String selector, long from, Way way, int waitMillis, boolean bodies)
            implements MessageOperation {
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
    record FetchPart(MessageRef message, int index) implements MessageOperation {
        static final int TYPE = 16;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
            message.write(out);
            out.number(index);
        }
    }

    /** The answer's value is 1 if a consumer or a transaction holds this message. */
    record IsLocked(String queue, long lookupId) implements MessageOperation {
        static final int TYPE = 38;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).number(lookupId);
        }
    }

    /** Moves a message that the session holds to {@code ;poison} at once, whatever becomes of its transaction. */
    record Poison(MessageRef message) implements MessageOperation, Change {
        static final int TYPE = 14;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
            message.write(out);
        }
    }

    /** Checks that messages may move between these two. */
    record CheckMove(String source, String target) implements MessageOperation {
        static final int TYPE = 37;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(source).text(target);
        }
    }

    /** Has the commit move a message that the transaction has received, within its queue and subqueues. */
    record MoveAtCommit(MessageRef message, String target) implements MessageOperation {
        static final int TYPE = 35;

        @Override
        public void write(Encoder out) {
            message.write(out.int8(TYPE));
            out.text(target);
        }
    }

    /** Has the commit count a message that the transaction has received as refused. */
    record RejectAtCommit(MessageRef message) implements MessageOperation {
        static final int TYPE = 36;

        @Override
        public void write(Encoder out) {
            message.write(out.int8(TYPE));
        }
    }

    /**
     * Takes messages into the session's transaction without delivering them, even if they wait or the queue is paused. The
     * answer is {@link Response.Seized}. Anything but a commit puts them back as they were.
     *
     * @param target for a move, the queue or one of its subqueues
     */
    record Seize(String queue, List<Long> lookupIds, Purpose purpose, String target) implements MessageOperation {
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
     * Takes over messages that another session of this client has {@link ConsumerOperation.Handed}, all or none, so that one commit settles them.
     *
     * @param unseen whether they never reached an application, so that a rollback charges no attempt
     */
    record Adopt(int session, List<MessageRef> messages, boolean unseen) implements MessageOperation {
        static final int TYPE = 53;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(session).list(messages, MessageRef::write).bool(unseen);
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
}
