package dev.lanner.core.wire;

import dev.lanner.core.bytes.Encoder;
import org.jspecify.annotations.Nullable;

/** The life of a consumer, its credit, and what becomes of its deliveries. */
public sealed interface ConsumerOperation extends Operation {
    /** A notice about one consumer. */
    sealed interface Notice extends ConsumerOperation {
        int consumer();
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
            implements ConsumerOperation {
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
    record Demand(int consumer, long received, int credit, int creditBytes, Need need) implements Notice {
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
    record Handed(int consumer, long through) implements Notice {
        static final int TYPE = 9;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(through);
        }
    }

    /** Removes the deliveries up to this number, apart from any already {@link Handed}. */
    record Acknowledge(int consumer, long through) implements Notice {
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
    record Claim(int consumer, long through) implements Notice {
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
    record Return(int consumer, long kept) implements Notice {
        static final int TYPE = 12;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(kept);
        }
    }

    /** The application is about to see this redelivery. If the client now dies, this is the message to blame. */
    record Trying(int consumer, long number) implements Notice {
        static final int TYPE = 28;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer).number(number);
        }
    }

    /** Ends a consumer. Deliveries neither handed nor acknowledged go back, with no attempt charged. */
    record Unsubscribe(int consumer) implements Notice {
        static final int TYPE = 13;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(consumer);
        }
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
