package dev.lanner.jms.message;

import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** The session that received a message. It also deletes the temporary destinations that the message's headers name. */
public interface Origin extends LannerDestination.Deleter {
    void acknowledge() throws JMSException;

    /** What the message was read from, as the reader spelled it. Null if the reader named nothing. */
    default @Nullable LannerDestination source() {
        return null;
    }
}
