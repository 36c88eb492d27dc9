package dev.lanner.jms.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

/** Names a queue that lives as long as the connection that made it. A serialized copy can be sent to, but not deleted. */
public final class LannerTemporaryQueue extends LannerQueue implements TemporaryQueue {
    private static final long serialVersionUID = 1;

    /** Deletes a temporary queue of its own connection, and refuses that of another. */
    public interface Deleter {
        void delete(QueueName name) throws JMSException;
    }

    private final transient @Nullable Deleter deleter;

    public LannerTemporaryQueue(QueueName name, Deleter deleter) {
        super(name);
        this.deleter = deleter;
    }

    @Override
    public void delete() throws JMSException {
        if (deleter == null) {
            throw new JMSException(
                    "Temporary queue '" + name() + "' was not deleted: this is a serialized copy with no connection."
                            + " Use the object that createTemporaryQueue returned.",
                    ErrorCode.NOT_ALLOWED.name());
        }
        deleter.delete(name());
    }
}
