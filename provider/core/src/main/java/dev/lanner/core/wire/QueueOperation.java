package dev.lanner.core.wire;

import dev.lanner.core.bytes.Encoder;

/** The administration of queues and topics. */
public sealed interface QueueOperation extends Operation {
    /** Creates a queue. A temporary one belongs to this client. */
    record CreateQueue(String queue, QueueSettings settings, QueueProperties properties)
            implements QueueOperation, Change {
        static final int TYPE = 22;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
            settings.write(out);
            properties.write(out);
        }
    }

    /** Changes a queue if it is still at this {@link QueueStatus#revision}. The answer's value is 1 if it was. */
    record SetQueue(String queue, long revision, QueueSettings settings, QueueProperties properties)
            implements QueueOperation, Change {
        static final int TYPE = 32;

        @Override
        public void write(Encoder out) {
            settings.write(out.int8(TYPE).text(queue).number(revision));
            properties.write(out);
        }
    }

    /** Deletes a queue, its subqueues and their messages. The answer's value is how many messages. */
    record DeleteQueue(String queue) implements QueueOperation, Change {
        static final int TYPE = 23;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Removes a queue's messages. The answer's value is how many. */
    record PurgeQueue(String queue) implements QueueOperation, Change {
        static final int TYPE = 24;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Stops or resumes delivery from a queue. It still takes sends. */
    record PauseQueue(String queue, boolean paused) implements QueueOperation, Change {
        static final int TYPE = 25;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).bool(paused);
        }
    }

    /** Asks for {@link Response.Queues} with this queue alone. */
    record DescribeQueue(String queue) implements QueueOperation, Question {
        static final int TYPE = 26;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Asks for the {@link Response.Queues} that follow this name; empty is the start. An empty answer is the end. */
    record ListQueues(String after) implements QueueOperation, Question {
        static final int TYPE = 27;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.Consumers} of a queue. */
    record ListConsumers(String queue) implements QueueOperation, Question {
        static final int TYPE = 51;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /** Has an ordinary queue get what is sent to a topic, or no longer. */
    record SetMember(String topic, String queue, boolean member) implements QueueOperation, Change {
        static final int TYPE = 43;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(topic).text(queue).bool(member);
        }
    }

    /** Asks for the next {@link Response.Members} of a topic. An empty answer is the end. */
    record ListMembers(String topic, int skipped) implements QueueOperation, Question {
        static final int TYPE = 44;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(topic).number(skipped);
        }
    }

    /** Deletes a durable subscription that is not in use. */
    record DropSubscription(String clientId, String name) implements QueueOperation, Change {
        static final int TYPE = 42;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(clientId).text(name);
        }
    }
}
