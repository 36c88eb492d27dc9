package dev.lanner.core.wire;

import dev.lanner.core.bytes.Encoder;
import org.jspecify.annotations.Nullable;

/** Sends, local transactions, and the life of a session and its client. */
public sealed interface SessionOperation extends Operation {
    /**
     * Checks that the queue allows this use, so that later sends need not wait for an answer. The answer's value has the
     * {@link Use#bit} of every use that it allows, and perhaps {@link Use#SENDS_WAIT}.
     */
    record Open(String queue, Use use) implements SessionOperation {
        static final int TYPE = 1;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).oneOf(use);
        }
    }

    /** Part 1, 2 and so on of the next {@link Send}, which carries part 0. A failure is reported by that send. */
    record SendPart(int index, byte[] bytes) implements SessionOperation {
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
    record Send(String queue, Use use, long ageMillis, int parts, byte[] head, String publisher)
            implements SessionOperation, Change {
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
     * Publishes the session's transacted sends and removes the messages that it has {@link ConsumerOperation.Handed}, atomically.
     *
     * @param sends how many transacted sends the client made; a mismatch rolls back
     */
    record Commit(int sends, @Nullable Memo memo) implements SessionOperation, Change {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            Memo.write(memo, out.int8(TYPE).number(sends));
        }
    }

    /** Drops the transacted sends, and puts the handed messages back, each with one more failed attempt. */
    record Rollback() implements SessionOperation {
        static final int TYPE = 5;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Done once everything that the session has asked for is on disk. */
    record Sync() implements SessionOperation {
        static final int TYPE = 6;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Asks for {@link Response.Welcome#ID_BLOCK} more message ids. The first is the answer's value. */
    record GrantIds() implements SessionOperation {
        static final int TYPE = 17;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Takes a JMS client id for as long as the link lasts. */
    record ClaimClientId(String clientId) implements SessionOperation {
        static final int TYPE = 18;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(clientId);
        }
    }

    /** The client has read the refusals up to this command, so the queue manager may forget them. */
    record RefusalsSeen(long through) implements SessionOperation {
        static final int TYPE = 19;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(through);
        }
    }

    /** Ends the session's consumers as {@link ConsumerOperation.Unsubscribe} does, rolls back, and forgets the session. */
    record CloseSession() implements SessionOperation {
        static final int TYPE = 20;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Closes every session, deletes the client's temporary queues and forgets the client. */
    record Goodbye() implements SessionOperation {
        static final int TYPE = 21;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Asks for the {@link Response.Text} that this user's {@link Memo} left under the key. */
    record ReadMemo(String key) implements SessionOperation, Question {
        static final int TYPE = 50;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(key);
        }
    }
}
