package dev.lanner.ra;

import dev.lanner.core.name.QueueName;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.Queue;
import jakarta.resource.spi.InvalidPropertyException;
import org.jspecify.annotations.Nullable;

/** A queue in JNDI. */
public final class AdministeredQueue extends AdministeredDestination implements Queue {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable String getQueueName() {
        return getName();
    }

    @Override
    QueueName parse(String text) throws InvalidPropertyException {
        QueueName queue = Settings.parse("Name", () -> QueueName.parse(text));
        if (queue.isTopic()) {
            throw Settings.invalid("Name", text, "a queue's name (declare a topic as a jakarta.jms.Topic)");
        }
        return queue;
    }
}
