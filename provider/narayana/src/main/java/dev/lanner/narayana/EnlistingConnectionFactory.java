package dev.lanner.narayana;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.TransactionGuard;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.XAJMSContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import javax.transaction.xa.XAResource;
import org.jboss.narayana.jta.jms.ConnectionProxy;
import org.jboss.narayana.jta.jms.JMSContextProxy;
import org.jboss.narayana.jta.jms.TransactionHelperImpl;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Narayana's enlisting factory, to name the resource and guard the sessions. That one also leaks a
 * connection when a context is given a session mode, cannot be enlisted, or is closed in a transaction that can no
 * longer commit.
 */
final class EnlistingConnectionFactory implements ConnectionFactory {
    private final LannerConnectionFactory queues;
    private final Enlistment enlistment;

    EnlistingConnectionFactory(String name, LannerConnectionFactory queues, TransactionManager transactions) {
        this.queues = queues;
        this.enlistment = new Enlistment(name, transactions);
    }

    @Override
    public Connection createConnection() throws JMSException {
        return new ConnectionProxy(enlistment.guard(queues.createXAConnection()), enlistment);
    }

    @Override
    public Connection createConnection(String userName, String password) throws JMSException {
        return createConnection();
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
                return enlistment.guard(queues.createContext(sessionMode));
            }
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
        XAJMSContext context = enlistment.guard(queues.createXAContext());
        try {
            return JMSContextProxy.wrapContext(context, enlistment);
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
    }

    private static final class Enlistment extends TransactionHelperImpl implements TransactionGuard {
        private final String name;
        private final TransactionManager transactions;

        Enlistment(String name, TransactionManager transactions) {
            super(transactions);
            this.name = name;
            this.transactions = transactions;
        }

        @Override
        public @Nullable Transaction currentTransaction() throws JMSException {
            try {
                return transactions.getTransaction();
            } catch (SystemException e) {
                throw new JMSException("Narayana could not give the thread's transaction. Nothing was done.", null, e);
            }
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
