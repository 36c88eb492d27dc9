package dev.lanner.narayana;

import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionManager;
import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * One physical connection to a database, and the handles that the application gets for it.
 *
 * <p>In a transaction it stays open until the end, because H2 rolls back even prepared work when a connection closes.
 * Once its branch has ended it refuses statements, which a driver would otherwise commit one by one after a timeout.
 */
final class DatabaseLink extends NamedResource implements Synchronization {
    private static final System.Logger LOG = System.getLogger(DatabaseLink.class.getName());

    /** Harmless once the branch has ended. */
    private static final Set<String> TIDYING = Set.of("close", "isClosed", "cancel", "toString");

    private final XAConnection physical;
    private final Connection connection;

    /** Statements hold it for reading, so that none straddles the end of the branch. */
    private final ReadWriteLock ending = new ReentrantReadWriteLock();

    private boolean ended;
    private @Nullable TransactionManager outsideOf;

    private DatabaseLink(String name, XAConnection physical) throws SQLException {
        super(name, physical.getXAResource());
        this.physical = physical;
        this.connection = physical.getConnection();
    }

    static DatabaseLink open(String name, XADataSource database) throws SQLException {
        XAConnection physical = database.getXAConnection();
        try {
            return new DatabaseLink(name, physical);
        } catch (SQLException e) {
            physical.close();
            throw e;
        }
    }

    /** Closing it closes the link. It refuses to work while its thread has a transaction, which it has not joined. */
    Connection soleHandle(TransactionManager transactions) {
        outsideOf = transactions;
        return new Handle(this::close).proxy;
    }

    /** Closing it leaves the link to its transaction. */
    Connection sharedHandle() {
        return new Handle(() -> {}).proxy;
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        ending.writeLock().lock();
        try {
            ended = true;
        } finally {
            ending.writeLock().unlock();
        }
        super.end(xid, flags);
    }

    @Override
    public void beforeCompletion() {}

    @Override
    public void afterCompletion(int status) {
        close();
    }

    void close() {
        try {
            physical.close();
        } catch (SQLException e) {
            LOG.log(Level.WARNING, "A connection to database '" + this + "' did not close cleanly.", e);
        }
    }

    /** The application's view of the connection and of the statements that it makes. */
    private final class Handle {
        final Connection proxy = (Connection) guarded(Connection.class, connection);
        private final Runnable onClose;
        private volatile boolean closed;

        Handle(Runnable onClose) {
            this.onClose = onClose;
        }

        @SuppressWarnings("ReferenceEquality") // A proxy is equal only to itself.
        private Object guarded(Class<?> type, Object target) {
            InvocationHandler handler = (self, method, arguments) -> switch (method.getName()) {
                case "equals" -> self == arguments[0];
                case "hashCode" -> System.identityHashCode(self);
                case "getConnection" -> proxy;
                case "close" -> type == Connection.class ? close() : call(target, method, arguments);
                case "isClosed" -> closed || Boolean.TRUE.equals(call(target, method, arguments));
                default -> call(target, method, arguments);
            };
            return Proxy.newProxyInstance(DatabaseLink.class.getClassLoader(), new Class<?>[] {type}, handler);
        }

        private @Nullable Object close() {
            closed = true;
            onClose.run();
            return null;
        }

        private @Nullable Object call(Object target, Method method, Object[] arguments) throws Throwable {
            ending.readLock().lock();
            try {
                if ((ended || closed) && !TIDYING.contains(method.getName())) {
                    throw new SQLException(
                            "This connection to database '%s' is closed, or its transaction has ended or timed out. Nothing was run. Get a new connection."
                                    .formatted(DatabaseLink.this));
                }
                if (outsideOf != null && outsideOf.getTransaction() != null && !TIDYING.contains(method.getName())) {
                    throw new SQLException(
                            "This connection to database '%s' was opened before the transaction, so nothing was run. Open it after begin()."
                                    .formatted(DatabaseLink.this));
                }
                Object result = method.invoke(target, arguments);
                Class<?> type = method.getReturnType();
                return result != null && Statement.class.isAssignableFrom(type) ? guarded(type, result) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            } finally {
                ending.readLock().unlock();
            }
        }
    }
}
