package dev.lanner.jms.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Names a queue, which need not exist. Two are equal if their names are. */
public class LannerQueue implements Queue, Serializable {
    private static final long serialVersionUID = 1;

    private final String text;
    private transient QueueName name;

    public LannerQueue(QueueName name) {
        this.text = name.toString();
        this.name = name;
    }

    /** The name of one of our queues, or of another provider's. */
    public static QueueName nameOf(@Nullable Destination destination) throws InvalidDestinationException {
        if (destination instanceof LannerQueue queue) {
            return queue.name;
        }
        if (!(destination instanceof Queue foreign)) {
            String kind = destination == null ? "null" : destination instanceof Topic ? "a topic" : "not a queue";
            throw new InvalidDestinationException(
                    "The destination is " + kind + ". Lanner takes a queue, such as createQueue(\"orders\").",
                    ErrorCode.INVALID_QUEUE_NAME.name());
        }
        String text;
        try {
            text = foreign.getQueueName();
        } catch (JMSException e) {
            throw Failures.linked(new InvalidDestinationException("The queue did not give its name: " + e), e);
        }
        return parse(text == null ? "" : text);
    }

    /** The queue that a header of a received message names. */
    static LannerQueue named(String text, LannerTemporaryQueue.Deleter deleter) throws InvalidDestinationException {
        QueueName name = parse(text);
        return name.isTemporary() ? new LannerTemporaryQueue(name, deleter) : new LannerQueue(name);
    }

    public final QueueName name() {
        return name;
    }

    @Override
    public final String getQueueName() {
        return text;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof LannerQueue queue && name.equals(queue.name);
    }

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    private static QueueName parse(String text) throws InvalidDestinationException {
        try {
            return QueueName.parse(text);
        } catch (LannerException e) {
            throw Failures.destination(e);
        }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        name = QueueName.parse(text);
    }
}
