package dev.lanner.jms;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;

/** Which interface a connection or a session was asked for as. Those of one domain refuse the other's operations. */
enum Domain {
    BOTH,
    QUEUES,
    TOPICS;

    /** One class serves both domains, so a cast can ask the consumer of a queue for its topic. */
    static <T extends Destination> T as(Class<T> kind, Destination destination) throws JMSException {
        if (!kind.isInstance(destination)) {
            throw Errors.notAllowed("'%s' is not a %s.".formatted(destination, kind.getSimpleName()));
        }
        return kind.cast(destination);
    }

    void checkQueues() throws JMSException {
        if (this == TOPICS) {
            throw Errors.notAllowed("A TopicSession cannot create or browse queues. Use createSession.");
        }
    }

    void checkTopics() throws JMSException {
        if (this == QUEUES) {
            throw Errors.notAllowed("A QueueConnection or QueueSession cannot create topics or manage subscriptions."
                    + " Use createConnection and createSession.");
        }
    }
}
