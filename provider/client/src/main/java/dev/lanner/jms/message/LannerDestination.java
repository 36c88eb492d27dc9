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
import javax.naming.Reference;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/**
 * Names a queue or a topic, which need not exist. It keeps the spelling that it was given, but all spellings of one name
 * are equal.
 */
public abstract class LannerDestination implements Destination, Referenceable, Serializable {
    private static final long serialVersionUID = 1;

    /** What {@link QueueName#parse} takes, so a topic's has its prefix. */
    private final String spelling;

    private transient QueueName name;

    /** Deletes a temporary destination of its own connection, and refuses that of another. */
    public interface Deleter {
        void delete(QueueName name) throws JMSException;
    }

    LannerDestination(QueueName name, String spelling) {
        this.name = name;
        this.spelling = spelling;
    }

    /** One of ours as it is, or another provider's by its name. */
    public static LannerDestination of(@Nullable Destination destination) throws InvalidDestinationException {
        if (destination instanceof LannerDestination own) {
            return own;
        }
        try {
            if (destination instanceof Queue queue) {
                return LannerQueue.named(queue.getQueueName());
            } else if (destination instanceof Topic topic) {
                return LannerTopic.named(topic.getTopicName());
            }
        } catch (InvalidDestinationException badName) {
            throw badName;
        } catch (JMSException e) {
            throw Failures.linked(new InvalidDestinationException("The destination did not give its name: " + e), e);
        }
        throw new InvalidDestinationException(
                "The destination is %s. Use createQueue(\"orders\") or createTopic(\"prices\")."
                        .formatted(destination == null ? "null" : "neither a queue nor a topic"),
                ErrorCode.INVALID_QUEUE_NAME.name());
    }

    /** The destination that a header of a received message names. */
    static LannerDestination inHeader(String spelling, Deleter deleter) throws InvalidDestinationException {
        QueueName name = parse(spelling);
        if (name.isTopic()) {
            return name.isTemporary() ? new LannerTemporaryTopic(name, deleter) : new LannerTopic(name, spelling);
        }
        return name.isTemporary() ? new LannerTemporaryQueue(name, deleter) : new LannerQueue(name, spelling);
    }

    public final QueueName name() {
        return name;
    }

    @Override
    public final Reference getReference() {
        return References.to(this, References.NAME, spelling);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof LannerDestination destination && name.equals(destination.name);
    }

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    /** The spelling, in the form that the command line takes. */
    @Override
    public final String toString() {
        return spelling;
    }

    static QueueName parse(String spelling) throws InvalidDestinationException {
        try {
            return QueueName.parse(spelling);
        } catch (LannerException e) {
            throw Failures.destination(e);
        }
    }

    final void deleteThrough(@Nullable Deleter deleter) throws JMSException {
        if (deleter == null) {
            throw new JMSException(
                    "'" + name + "' was not deleted: this is a serialized copy with no connection."
                            + " Use the object that the session created.",
                    ErrorCode.NOT_ALLOWED.name());
        }
        deleter.delete(name);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        name = QueueName.parse(spelling);
    }
}
