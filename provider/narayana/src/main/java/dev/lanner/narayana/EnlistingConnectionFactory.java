package dev.lanner.narayana;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.XAJMSContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionManager;
import javax.transaction.xa.XAResource;
import org.jboss.narayana.jta.jms.ConnectionFactoryProxy;
import org.jboss.narayana.jta.jms.JMSContextProxy;
import org.jboss.narayana.jta.jms.TransactionHelperImpl;

/**
 * Narayana's enlisting factory, with the resource named, and without its leaks. That one leaves a connection open when
 * a context is given a session mode, cannot be enlisted, or is closed in a transaction that can no longer commit.
 */
final class EnlistingConnectionFactory extends ConnectionFactoryProxy {
    private final LannerConnectionFactory queues;
    private final Enlistment enlistment;

    EnlistingConnectionFactory(String name, LannerConnectionFactory queues, TransactionManager transactions) {
        this(queues, new Enlistment(name, transactions));
    }

    private EnlistingConnectionFactory(LannerConnectionFactory queues, Enlistment enlistment) {
        super(queues, enlistment);
        this.queues = queues;
        this.enlistment = enlistment;
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(String userName, String password) {
        return createContext();
    }

    @Override
    public JMSContext createContext(String userName, String password, int sessionMode) {
        return createContext(sessionMode);
    }

    /** In a transaction the mode is ignored, as in an application server. */
    @Override
    public JMSContext createContext(int sessionMode) {
        try {
            if (!enlistment.isTransactionAvailable()) {
                return queues.createContext(sessionMode);
            }
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
        XAJMSContext context = queues.createXAContext();
        try {
            return JMSContextProxy.wrapContext(context, enlistment);
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
    }

    private static final class Enlistment extends TransactionHelperImpl {
        private final String name;

        Enlistment(String name, TransactionManager transactions) {
            super(transactions);
            this.name = name;
        }

        @Override
        public void registerXAResource(XAResource resource) throws JMSException {
            super.registerXAResource(new NamedResource(name, resource));
        }

        /** Narayana ends the association itself when the transaction completes. */
        @Override
        public void deregisterXAResource(XAResource resource) {}

        /** The proxies use this to put off a close. A transaction that refuses will not commit, so the close is due. */
        @Override
        public void registerSynchronization(Synchronization closing) {
            try {
                super.registerSynchronization(closing);
            } catch (JMSException refused) {
                closing.afterCompletion(Status.STATUS_ROLLEDBACK);
            }
        }
    }
}
