package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.message.AllowedClasses;
import dev.lanner.jms.message.Messages;
import dev.lanner.jms.message.References;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import java.io.Serializable;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import javax.naming.Reference;
import javax.naming.Referenceable;
import javax.naming.StringRefAddr;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * The way into Lanner for Jakarta Messaging.
 *
 * <pre>{@code
 * try (var factory = new LannerConnectionFactory("lanner://localhost");
 *         JMSContext context = factory.createContext()) {
 *     context.createProducer().send(context.createQueue("orders"), "Two teas");
 * }
 * }</pre>
 *
 * <p>With a {@code lanner:embedded:DIR} or {@code lanner:memory:NAME} URL, the factory keeps that queue manager open
 * from its first connection until it is closed.
 *
 * <p>A call that names no user logs in with the factory's own {@code userName} and {@code password}. The password cannot
 * be read back, and a serialized copy or a JNDI reference lacks it, so that it never reaches a file or a directory by
 * accident.
 */
public final class LannerConnectionFactory
        implements ConnectionFactory,
                QueueConnectionFactory,
                TopicConnectionFactory,
                XAQueueConnectionFactory,
                XATopicConnectionFactory,
                Referenceable,
                Serializable,
                AutoCloseable {
    private static final long serialVersionUID = 1;

    private String url;
    private @Nullable String userName;
    private transient @Nullable String password;
    private transient @Nullable Connector connector;
    private transient boolean closed;

    private interface Maker<T> {
        T make(Client client, Messages messages, Domain domain);
    }

    /** Uses {@link LannerUrl#DEFAULT} until it is given a URL. */
    public LannerConnectionFactory() {
        this(LannerUrl.DEFAULT);
    }

    /** Throws {@link JMSRuntimeException} if the URL or one of its options is wrong. */
    public LannerConnectionFactory(String url) {
        this.url = checked(url);
    }

    /** For a test: a queue manager of its own, which creates queues on first use and ends when this is closed. */
    public static LannerConnectionFactory inMemory() {
        var factory = new LannerConnectionFactory("lanner:memory:" + UUID.randomUUID() + "?createQueues=true");
        // It holds the queue manager from now on, for others who are given its URL.
        Errors.runUnchecked(() -> factory.createConnection().close());
        return factory;
    }

    public synchronized String getUrl() {
        return url;
    }

    /** Allowed until the first connection. */
    public synchronized void setUrl(String url) {
        if (connector != null) {
            throw new IllegalStateRuntimeException(
                    "This factory is in use, so its URL cannot change. Make another.", ErrorCode.NOT_ALLOWED.name());
        }
        this.url = checked(url);
    }

    public synchronized @Nullable String getUserName() {
        return userName;
    }

    public synchronized void setUserName(@Nullable String userName) {
        this.userName = userName;
    }

    public synchronized void setPassword(@Nullable String password) {
        this.password = password;
    }

    /** Opens the embedded queue manager, and gives it a name and peers. It does not wait for their links. */
    public void join(Peering peering) {
        Errors.runUnchecked(() -> Errors.runChecked(() -> connector().join(peering)));
    }

    /** Opens the embedded queue manager, has it serve peers and other processes too, and returns the URL for them. */
    public String listen(Endpoint endpoint) {
        return Errors.unchecked(() -> Errors.checked(() -> connector().listen(endpoint)));
    }

    @Override
    public Connection createConnection() throws JMSException {
        return createConnection(null, null);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String secret) throws JMSException {
        return connect(login(user, secret), Domain.BOTH, LannerConnection::new);
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return createQueueConnection(null, null);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String secret) throws JMSException {
        return connect(login(user, secret), Domain.QUEUES, LannerConnection::new);
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return createTopicConnection(null, null);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String user, @Nullable String secret) throws JMSException {
        return connect(login(user, secret), Domain.TOPICS, LannerConnection::new);
    }

    @Override
    public JMSContext createContext() {
        return createContext(null, null);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String secret) {
        return createContext(user, secret, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return createContext(null, null, sessionMode);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String secret, int sessionMode) {
        return Errors.unchecked(() -> {
            LannerSession.modeOf(sessionMode);
            return new LannerContext(
                    connect(login(user, secret), Domain.BOTH, LannerConnection::new),
                    new AtomicInteger(1),
                    sessionMode);
        });
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return createXAConnection(null, null);
    }

    @Override
    public XAConnection createXAConnection(@Nullable String user, @Nullable String secret) throws JMSException {
        return connect(login(user, secret), Domain.BOTH, LannerXaConnection::new);
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return createXAQueueConnection(null, null);
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String user, @Nullable String secret)
            throws JMSException {
        return connect(login(user, secret), Domain.QUEUES, LannerXaConnection::new);
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return createXATopicConnection(null, null);
    }

    @Override
    public XATopicConnection createXATopicConnection(@Nullable String user, @Nullable String secret)
            throws JMSException {
        return connect(login(user, secret), Domain.TOPICS, LannerXaConnection::new);
    }

    @Override
    public XAJMSContext createXAContext() {
        return createXAContext(null, null);
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String user, @Nullable String secret) {
        return Errors.unchecked(
                () -> new LannerXaContext(connect(login(user, secret), Domain.BOTH, LannerXaConnection::new)));
    }

    /**
     * For a transaction manager's recovery, with the factory's own login. It connects for each call, so there is nothing
     * to close.
     */
    public XAResource recoveryResource() {
        return Errors.unchecked(() -> connector().xaResource(login(null, null)));
    }

    /** Throws {@link jakarta.jms.JMSSecurityException} unless {@link #recoveryResource} sees other users' branches too. */
    public void checkRecoversAllUsers() throws JMSException {
        Login own = login(null, null);
        Connector open = connector();
        Errors.runChecked(() -> {
            try (Client client = open.connect(own)) {
                client.admin().branchesOfAllUsers();
            }
        });
    }

    @Override
    public synchronized Reference getReference() {
        Reference reference = References.to(this, References.URL, url);
        if (userName != null) {
            reference.add(new StringRefAddr(References.USER_NAME, userName));
        }
        return reference;
    }

    /** Lets go of an embedded queue manager. Close the connections first. */
    @Override
    public synchronized void close() {
        closed = true;
        if (connector != null) {
            connector.close();
        }
    }

    private synchronized Login login(@Nullable String user, @Nullable String secret) throws JMSException {
        boolean named = user != null && !user.isEmpty();
        return Errors.checked(() -> named ? Login.of(user, secret) : Login.of(userName, password));
    }

    private <T extends LannerConnection> T connect(Login login, Domain domain, Maker<T> maker) throws JMSException {
        return Errors.checked(() -> {
            Connector open = connector();
            Messages messages = Messages.allowing(open.url().allowedClasses());
            T connection = maker.make(open.connect(login), messages, domain);
            String clientId = open.url().clientId();
            if (clientId != null) {
                try {
                    connection.setClientID(clientId);
                } catch (JMSException failure) {
                    connection.close();
                    throw failure;
                }
            }
            return connection;
        });
    }

    private synchronized Connector connector() throws JMSException {
        if (closed) {
            throw Errors.closed("connection factory");
        }
        if (connector == null) {
            connector = new Connector(LannerUrl.parse(url));
        }
        return connector;
    }

    private static String checked(@Nullable String url) {
        String text = url == null ? "" : url;
        try {
            AllowedClasses.parse(LannerUrl.parse(text).allowedClasses());
        } catch (LannerException failure) {
            throw Errors.toUnchecked(failure);
        }
        return text;
    }
}
