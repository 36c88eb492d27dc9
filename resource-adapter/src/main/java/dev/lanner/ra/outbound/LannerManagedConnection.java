package dev.lanner.ra.outbound;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.ContainerConnection;
import dev.lanner.jms.LannerMetaData;
import dev.lanner.jms.message.Messages;
import dev.lanner.ra.shared.ContainerResource;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Route;
import dev.lanner.ra.shared.ServerTransaction;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.IllegalStateException;
import jakarta.resource.spi.LazyEnlistableManagedConnection;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.LocalTransactionException;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionMetaData;
import jakarta.resource.spi.SecurityException;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.security.auth.Subject;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * One pooled connection: a session, which it lends to its handles. It enlists lazily, because WildFly otherwise leaves a
 * handle that a bean has kept outside the bean's later transactions.
 */
final class LannerManagedConnection
        implements ManagedConnection, LazyEnlistableManagedConnection, ContainerConnection.Lender {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");
    private static final Set<ErrorCode> LINK_FAILURES =
            EnumSet.of(ErrorCode.UNAVAILABLE, ErrorCode.OUTCOME_UNKNOWN, ErrorCode.CLOSED, ErrorCode.LOGIN_REFUSED);

    private final LannerManagedConnectionFactory factory;
    private final Route route;
    private final Links links;
    private final Links.Link link;
    private final Runnable onDestroy;
    private final Messages messages;
    private final Client client;
    private final ClientSession session;
    private final ContainerResource resource;
    private final List<ConnectionEventListener> listeners = new CopyOnWriteArrayList<>();
    private final Set<ContainerConnection> handles = ConcurrentHashMap.newKeySet();

    /**
     * Handles that a cleanup found open. Payara cleans up when a servlet returns, closes an injected context only after
     * that, and does not take the connection back until it hears of the close.
     */
    private final Set<ContainerConnection> unclosed = ConcurrentHashMap.newKeySet();

    private final Set<QueueName> temporaries = ConcurrentHashMap.newKeySet();
    /** The adapter's password may change while this is in a transaction, which must still get its connection. */
    private final boolean hasAdaptersLogin;

    private final AtomicBoolean broken = new AtomicBoolean();
    private final AtomicBoolean destroyed = new AtomicBoolean();
    private volatile boolean transactional;
    private volatile boolean justBorrowed;

    /** The key of the transaction in which the server handed this out without enlisting it. */
    private volatile @Nullable Object staysOutsideOf;

    private @Nullable PrintWriter logWriter;

    LannerManagedConnection(LannerManagedConnectionFactory factory, Route route, Links links, Runnable onDestroy) {
        this.factory = factory;
        this.route = route;
        this.links = links;
        this.onDestroy = onDestroy;
        this.hasAdaptersLogin = route.equals(links.route(route.url(), Login.NONE));
        this.messages = Messages.allowing(route.url().allowedClasses());
        this.link = links.share(route);
        try {
            this.client = link.client();
            this.session = client.openSession(AcknowledgeMode.AUTOMATIC);
        } catch (LannerException failure) {
            link.close();
            throw failure;
        }
        this.resource = new ContainerResource(links, route, session);
        this.logWriter = factory.getLogWriter();
    }

    @Override
    public Object getConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        Login wanted = factory.login(subject, request);
        if (!isFor(wanted) && !(wanted.isNone() && hasAdaptersLogin)) {
            throw new SecurityException(
                    "A connection with %s cannot sign on again with %s. Use one login in a transaction."
                            .formatted(
                                    route.login(),
                                    links.route(route.url(), wanted).login()));
        }
        checkNotDestroyed();
        LannerException refusal = client.refusedLogin();
        if (refusal != null) {
            throw LannerManagedConnectionFactory.toConnectors(refusal);
        }
        links.chores().catchUp(route.url(), client);
        unclosed.clear();
        if (handles.isEmpty()) {
            justBorrowed = true;
            staysOutsideOf = null;
        }
        String clientId = factory.getClientId();
        var handle = new ContainerConnection(
                client, messages, clientId == null ? route.url().clientId() : clientId, this);
        handles.add(handle);
        return handle;
    }

    @Override
    public void associateConnection(Object connection) throws ResourceException {
        checkNotDestroyed();
        if (!(connection instanceof ContainerConnection handle)
                || !(handle.lender() instanceof LannerManagedConnection from)
                || from.client != client) {
            throw new IllegalStateException(
                    "Only a Lanner connection with the same URL and login can move to this one.");
        }
        unclosed.clear();
        from.handles.remove(handle);
        handles.add(handle);
        handle.moveTo(this);
    }

    /** Temporary destinations last until now, because the transaction may use them after their handle has closed. */
    @Override
    public void cleanup() {
        for (ContainerConnection handle : List.copyOf(handles)) {
            unclosed.add(handle);
            handles.remove(handle);
            temporaries.addAll(handle.invalidate());
        }
        if (session.isInTransaction()) {
            resource.abandon();
        }
        session.reset();
        for (QueueName queue : List.copyOf(temporaries)) {
            temporaries.remove(queue);
            links.chores().delete(route, queue);
        }
    }

    @Override
    public void destroy() {
        if (destroyed.compareAndSet(false, true)) {
            try {
                resource.abandon();
                cleanup();
                session.close();
            } catch (LannerException failure) {
                LOG.log(Level.WARNING, "A pooled connection was destroyed. {0}", failure.getMessage());
            } finally {
                link.close();
                onDestroy.run();
            }
        }
    }

    @Override
    public XAResource getXAResource() {
        transactional = true;
        return resource.forServer();
    }

    @Override
    public LocalTransaction getLocalTransaction() {
        transactional = true;
        return new Local();
    }

    @Override
    public ManagedConnectionMetaData getMetaData() {
        return new MetaData();
    }

    @Override
    public void addConnectionEventListener(ConnectionEventListener listener) {
        listeners.add(listener);
    }

    @Override
    public void removeConnectionEventListener(ConnectionEventListener listener) {
        listeners.remove(listener);
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter value) {
        logWriter = value;
    }

    @Override
    public ClientSession session() {
        return session;
    }

    /**
     * Payara may not enlist a connection that a bean keeps, whose work would then outlive a rollback. One that the server
     * hands out in a transaction without enlisting it is meant to stay outside that one, unless it has just timed out:
     * WildFly then ignores the request to enlist.
     */
    @Override
    public boolean enlist() throws JMSException {
        boolean first = justBorrowed;
        justBorrowed = false;
        try {
            boolean asked = !session.isInTransaction() && factory.enlist(this);
            if (session.isInTransaction()) {
                return true;
            }
            ServerTransaction callers = transactional ? factory.callersTransaction() : null;
            if (callers != null && !callers.key().equals(staysOutsideOf)) {
                if (asked && callers.isRolledBack()) {
                    throw new IllegalStateException("it has been rolled back, perhaps by a timeout. Start another.");
                }
                if (!first) {
                    throw new IllegalStateException(
                            "the server has left it out. Get a connection from the factory in each transaction.");
                }
                staysOutsideOf = callers.key();
            }
            return false;
        } catch (ResourceException failure) {
            throw ContainerFactory.toJms("The connection could not join the transaction, so nothing was done", failure);
        }
    }

    @Override
    public void closed(ContainerConnection handle) {
        boolean wasOpen = handles.remove(handle);
        if (wasOpen) {
            temporaries.addAll(handle.invalidate());
        }
        if ((unclosed.remove(handle) && !destroyed.get()) || wasOpen) {
            var event = new ConnectionEvent(this, ConnectionEvent.CONNECTION_CLOSED);
            event.setConnectionHandle(handle);
            listeners.forEach(listener -> listener.connectionClosed(event));
        }
    }

    @Override
    public void failed(LannerException failure) {
        if (LINK_FAILURES.contains(failure.code()) && !client.isConnected() && broken.compareAndSet(false, true)) {
            var event = new ConnectionEvent(this, ConnectionEvent.CONNECTION_ERROR_OCCURRED, failure);
            listeners.forEach(listener -> listener.connectionErrorOccurred(event));
        }
    }

    boolean matches(LannerManagedConnectionFactory wantedFactory, Login wantedLogin) {
        return factory.equals(wantedFactory) && isFor(wantedLogin) && isUsable();
    }

    boolean isValid() {
        return isUsable() && client.isConnected();
    }

    private boolean isFor(Login wanted) {
        return route.login().equals(links.route(route.url(), wanted).login());
    }

    private boolean isUsable() {
        return !broken.get() && !destroyed.get() && !links.isClosed() && client.refusedLogin() == null;
    }

    private void checkNotDestroyed() throws IllegalStateException {
        if (destroyed.get()) {
            throw new IllegalStateException("The pooled connection has been destroyed.");
        }
    }

    /** Only the container drives this, so it sends no events. */
    private final class Local implements LocalTransaction {
        @Override
        public void begin() throws ResourceException {
            run(session::begin);
        }

        @Override
        public void commit() throws ResourceException {
            run(session::commit);
        }

        @Override
        public void rollback() throws ResourceException {
            run(session::abort);
        }

        private void run(Runnable step) throws ResourceException {
            try {
                step.run();
            } catch (LannerException failure) {
                failed(failure);
                var exception = new LocalTransactionException(failure.getMessage(), failure);
                exception.setErrorCode(failure.code().name());
                throw exception;
            }
        }
    }

    private final class MetaData implements ManagedConnectionMetaData {
        @Override
        public String getEISProductName() {
            return new LannerMetaData().getJMSProviderName();
        }

        @Override
        public String getEISProductVersion() {
            return new LannerMetaData().getProviderVersion();
        }

        @Override
        public int getMaxConnections() {
            return 0;
        }

        @Override
        public @Nullable String getUserName() {
            String checked = client.stamp().user();
            return Settings.text(checked.isEmpty() ? route.login().user() : checked);
        }
    }
}
