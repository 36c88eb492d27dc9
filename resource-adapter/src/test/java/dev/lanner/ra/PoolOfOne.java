package dev.lanner.ra;

import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.LazyEnlistableConnectionManager;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAllocationException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.transaction.xa.XAException;

/** A server's pool with room for one connection, so that a leak fails the next borrower. */
final class PoolOfOne implements ConnectionManager, LazyEnlistableConnectionManager, ConnectionEventListener {
    final List<ConnectionEvent> events = new ArrayList<>();
    ManagedConnection connection;

    private final Set<Object> handles = new HashSet<>();
    private Transaction transaction;

    @Override
    public Object allocateConnection(ManagedConnectionFactory factory, ConnectionRequestInfo request)
            throws ResourceException {
        if (connection == null) {
            connection = factory.createManagedConnection(null, request);
            connection.addConnectionEventListener(this);
        } else if (!isFree() && (transaction == null || transaction != Transaction.current())) {
            throw new ResourceAllocationException("The pool is empty.");
        }
        Object handle = connection.getConnection(null, request);
        handles.add(handle);
        return handle;
    }

    @Override
    public void lazyEnlist(ManagedConnection asking) throws ResourceException {
        Transaction current = Transaction.current();
        if (current != null) {
            if (transaction != null) {
                throw new ResourceException("The connection is enlisted already.");
            }
            try {
                current.enlist(asking.getXAResource());
            } catch (XAException failure) {
                throw new ResourceException(failure);
            }
            transaction = current;
            current.afterCompletion.add(() -> {
                transaction = null;
                cleanIfFree();
            });
        }
    }

    boolean isFree() {
        return handles.isEmpty() && transaction == null;
    }

    @Override
    public void connectionClosed(ConnectionEvent event) {
        events.add(event);
        handles.remove(event.getConnectionHandle());
        cleanIfFree();
    }

    @Override
    public void connectionErrorOccurred(ConnectionEvent event) {
        events.add(event);
        ManagedConnection broken = connection;
        connection = null;
        handles.clear();
        broken.removeConnectionEventListener(this);
        try {
            broken.destroy();
        } catch (ResourceException failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public void localTransactionStarted(ConnectionEvent event) {
        events.add(event);
    }

    @Override
    public void localTransactionCommitted(ConnectionEvent event) {
        events.add(event);
    }

    @Override
    public void localTransactionRolledback(ConnectionEvent event) {
        events.add(event);
    }

    private void cleanIfFree() {
        try {
            if (connection != null && isFree()) {
                connection.cleanup();
            }
        } catch (ResourceException failure) {
            throw new AssertionError(failure);
        }
    }
}
