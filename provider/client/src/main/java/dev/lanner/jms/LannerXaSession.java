package dev.lanner.jms;

import dev.lanner.client.ClientSession;
import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicSession;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicSession;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A session whose work joins an XA branch. Outside one it sends at once and acknowledges automatically. */
final class LannerXaSession extends LannerSession implements XAQueueSession, XATopicSession {
    private final @Nullable Object createdIn;

    LannerXaSession(LannerConnection connection, Domain domain, ClientSession client, @Nullable Object createdIn) {
        super(connection, domain, client, SESSION_TRANSACTED);
        this.createdIn = createdIn;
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
    public TopicSession getTopicSession() throws JMSException {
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

    @Override
    boolean isPartOf(Object transaction) {
        return transaction.equals(createdIn);
    }

    private JMSException notLocal(String verb) throws JMSException {
        checkOpen();
        return Errors.notLocal(verb);
    }
}
