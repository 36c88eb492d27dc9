package dev.lanner.jms.message;

import dev.lanner.core.name.QueueName;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryTopic;
import org.jspecify.annotations.Nullable;

/** Names a topic that lives as long as the connection that made it. A serialized copy can be sent to, but not deleted. */
public final class LannerTemporaryTopic extends LannerTopic implements TemporaryTopic {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Deleter deleter;

    public LannerTemporaryTopic(QueueName name, Deleter deleter) {
        super(name, name.toString());
        this.deleter = deleter;
    }

    @Override
    public void delete() throws JMSException {
        deleteThrough(deleter);
    }
}
