package dev.lanner.jms.message;

import jakarta.jms.JMSException;

/** The session that received a message. It also deletes the temporary queues that the message's headers name. */
public interface Origin extends LannerTemporaryQueue.Deleter {
    void acknowledge() throws JMSException;
}
