package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.jms.message.Messages;
import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;

/** A connection that also makes XA sessions. */
final class LannerXaConnection extends LannerConnection implements XAQueueConnection {
    LannerXaConnection(Client client, Messages messages) {
        super(client, messages);
    }

    @Override
    public LannerXaSession createXASession() throws JMSException {
        Object transaction = guard.currentTransaction();
        return add(AcknowledgeMode.AUTOMATIC, opened -> new LannerXaSession(this, opened, transaction));
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return createXASession();
    }
}
