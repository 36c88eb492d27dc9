package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.jms.message.Messages;
import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicSession;

/** A connection that also makes XA sessions. */
final class LannerXaConnection extends LannerConnection implements XAQueueConnection, XATopicConnection {
    LannerXaConnection(Client client, Messages messages, Domain domain) {
        super(client, messages, domain);
    }

    @Override
    public LannerXaSession createXASession() throws JMSException {
        return openXaSession(Domain.BOTH);
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return openXaSession(Domain.QUEUES);
    }

    @Override
    public XATopicSession createXATopicSession() throws JMSException {
        return openXaSession(Domain.TOPICS);
    }

    private LannerXaSession openXaSession(Domain domain) throws JMSException {
        Object transaction = guard.currentTransaction();
        return add(AcknowledgeMode.AUTOMATIC, opened -> new LannerXaSession(this, domain, opened, transaction));
    }
}
