package dev.lanner.ra;

import dev.lanner.core.name.QueueName;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.Topic;
import jakarta.resource.spi.InvalidPropertyException;
import org.jspecify.annotations.Nullable;

/** A topic in JNDI. */
public final class AdministeredTopic extends AdministeredDestination implements Topic {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable String getTopicName() {
        return getName();
    }

    @Override
    QueueName parse(String text) throws InvalidPropertyException {
        return Settings.parse("Name", () -> QueueName.topic(text));
    }
}
