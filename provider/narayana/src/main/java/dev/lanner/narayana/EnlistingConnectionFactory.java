package dev.lanner.narayana;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.TransactionGuard;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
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
    private volatile boolean recoversAllUsers;

    EnlistingConnectionFactory(String name, LannerConnectionFactory queues, TransactionManager transactions) {
        this.queues = queues;
        this.enlistment = new Enlistment(name, transactions);
    }

    @Override
    public Connection createConnection() throws JMSException {
        return createConnection(null, null);
    }

    @Override
    public Connection createConnection(@Nullable String userName, @Nullable String password) throws JMSException {
        checkRecoverable(userName);
        return new ConnectionProxy(enlistment.guard(queues.createXAConnection(userName, password)), enlistment);
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password) {
        return createContext(userName, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return createContext(null, null, sessionMode);
    }

    /** In a transaction the mode is ignored, as in an application server. */
    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password, int sessionMode) {
        try {
            if (!enlistment.isTransactionAvailable()) {
                return enlistment.guard(queues.createContext(userName, password, sessionMode));
            }
            checkRecoverable(userName);
        } catch (JMSSecurityException e) {
            throw new JMSSecurityRuntimeException(e.getMessage(), e.getErrorCode(), e);
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
        XAJMSContext context = enlistment.guard(queues.createXAContext(userName, password));
        try {
            return JMSContextProxy.wrapContext(context, enlistment);
        } catch (RuntimeException e) {
            context.close();
            // The proxy hides why the context could not join.
            if (e.getSuppressed().length == 1 && e.getSuppressed()[0] instanceof JMSException cause) {
                throw new JMSRuntimeException(cause.getMessage(), cause.getErrorCode(), cause);
            }
            throw e;
        }
    }

    /**
     * Recovery has the factory's own login. Narayana takes a logged branch that it does not see for committed, so another
     * user may begin one only if that login would see it.
     */
    private void checkRecoverable(@Nullable String userName) throws JMSException {
        if (userName == null || userName.isEmpty() || userName.equals(queues.getUserName()) || recoversAllUsers) {
            return;
        }
        try {
            queues.checkRecoversAllUsers();
            recoversAllUsers = true;
        } catch (JMSSecurityException refusal) {
            throw new JMSSecurityException(
                    "No connection was made, because the factory's own login could not recover this user's transactions. "
                            + refusal.getMessage(),
                    refusal.getErrorCode(),
                    refusal);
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
            try {
                super.registerXAResource(new NamedResource(name, resource));
            } catch (JMSException refused) { // Narayana's has no code, and does not say what to do.
                throw new JMSException(
                        "The queues '%s' could not join the transaction, because it has ended or timed out, or the link to the queue manager was lost. Narayana has logged which. Nothing was sent or received. Roll it back, and do it again."
                                .formatted(name),
                        "ROLLED_BACK",
                        refused);
            }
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
