package dev.lanner.jms.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Queue;
import org.jspecify.annotations.Nullable;

/** Names a queue. */
public class LannerQueue extends LannerDestination implements Queue {
    private static final long serialVersionUID = 1;

    public LannerQueue(QueueName name) {
        this(name, name.toString());
    }

    LannerQueue(QueueName name, String spelling) {
        super(name, spelling);
    }

    /** Takes a short name, a path name or any format name, even that of a distribution list. */
    public static LannerQueue named(@Nullable String text) throws InvalidDestinationException {
        String spelling = text == null ? "" : text;
        QueueName name = parse(spelling);
        if (name.isTopic() && !QueueName.isFormatName(spelling)) {
            throw new InvalidDestinationException(
                    Quoted.of(spelling) + " names a topic, not a queue. Use createTopic.",
                    ErrorCode.INVALID_QUEUE_NAME.name());
        }
        return new LannerQueue(name, spelling);
    }

    /** The name of one of our queues, or of another provider's. */
    public static QueueName nameOf(@Nullable Queue queue) throws InvalidDestinationException {
        return of(queue).name();
    }

    @Override
    public final String getQueueName() {
        return toString();
    }
}
