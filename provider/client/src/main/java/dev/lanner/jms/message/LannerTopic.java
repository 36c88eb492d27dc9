package dev.lanner.jms.message;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/** Names a topic. */
public class LannerTopic extends LannerDestination implements Topic {
    private static final long serialVersionUID = 1;

    LannerTopic(QueueName name, String spelling) {
        super(name, spelling);
    }

    /** Takes the name with or without {@code topic:} before it, or a distribution list's format name. */
    public static LannerTopic named(@Nullable String text) throws InvalidDestinationException {
        String given = text == null ? "" : text;
        try {
            return new LannerTopic(QueueName.topic(given), QueueName.withTopicPrefix(given));
        } catch (LannerException e) {
            throw Failures.destination(e);
        }
    }

    @Override
    public final String getTopicName() {
        return QueueName.withoutTopicPrefix(toString());
    }
}
