package dev.lanner.jms;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;

/** The simplified API over an XA session. */
final class LannerXaContext extends LannerContext implements XAJMSContext {
    private final LannerXaConnection xaConnection;

    LannerXaContext(LannerXaConnection connection) {
        super(connection, new AtomicInteger(1), SESSION_TRANSACTED);
        xaConnection = connection;
    }

    @Override
    public JMSContext getContext() {
        return this;
    }

    @Override
    public XAResource getXAResource() {
        return Errors.unchecked(() -> ((XASession) session()).getXAResource());
    }

    @Override
    LannerSession newSession() throws JMSException {
        return xaConnection.createXASession();
    }
}
