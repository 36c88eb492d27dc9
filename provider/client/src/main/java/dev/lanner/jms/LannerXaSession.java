package dev.lanner.jms;

import dev.lanner.client.ClientSession;
import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.XAQueueSession;
import javax.transaction.xa.XAResource;

/** A session whose work joins an XA branch. Outside one it sends at once and acknowledges automatically. */
final class LannerXaSession extends LannerSession implements XAQueueSession {
    LannerXaSession(LannerConnection connection, ClientSession client) {
        super(connection, client, SESSION_TRANSACTED);
    }

    @Override
    public XAResource getXAResource() {
        return client().xaResource();
    }

    @Override
    public Session getSession() throws JMSException {
        return getQueueSession();
    }

    @Override
    public QueueSession getQueueSession() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public void commit() throws JMSException {
        throw notLocal("commit");
    }

    @Override
    public void rollback() throws JMSException {
        throw notLocal("roll back");
    }

    private JMSException notLocal(String verb) throws JMSException {
        checkOpen();
        return Errors.notLocal(verb);
    }
}
