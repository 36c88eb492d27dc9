package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.jms.message.AllowedClasses;
import dev.lanner.jms.message.Messages;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import java.io.Serializable;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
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
 * from its first connection until it is closed. A user name and password are accepted and not used.
 */
public final class LannerConnectionFactory
        implements ConnectionFactory, QueueConnectionFactory, XAQueueConnectionFactory, Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    private String url;
    private transient @Nullable Connector connector;
    private transient boolean closed;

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
        return new LannerConnectionFactory("lanner:memory:" + UUID.randomUUID() + "?createQueues=true");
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

    @Override
    public Connection createConnection() throws JMSException {
        return connect();
    }

    @Override
    public Connection createConnection(@Nullable String userName, @Nullable String password) throws JMSException {
        return connect();
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connect();
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return connect();
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password) {
        return createContext();
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password, int sessionMode) {
        return createContext(sessionMode);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return Errors.unchecked(() -> {
            LannerSession.modeOf(sessionMode);
            return new LannerContext(connect(), new AtomicInteger(1), sessionMode);
        });
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return createXAQueueConnection();
    }

    @Override
    public XAConnection createXAConnection(@Nullable String userName, @Nullable String password) throws JMSException {
        return createXAQueueConnection();
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return connect(LannerXaConnection::new);
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return createXAQueueConnection();
    }

    @Override
    public XAJMSContext createXAContext() {
        return Errors.unchecked(() -> new LannerXaContext(connect(LannerXaConnection::new)));
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String userName, @Nullable String password) {
        return createXAContext();
    }

    /** For a transaction manager's recovery. It connects for each call, so there is nothing to close. */
    public XAResource recoveryResource() {
        return Errors.unchecked(() -> connector().xaResource());
    }

    /** Lets go of an embedded queue manager. Close the connections first. */
    @Override
    public synchronized void close() {
        closed = true;
        if (connector != null) {
            connector.close();
        }
    }

    private LannerConnection connect() throws JMSException {
        return connect(LannerConnection::new);
    }

    private <T extends LannerConnection> T connect(BiFunction<Client, Messages, T> maker) throws JMSException {
        return Errors.checked(() -> {
            Connector open = connector();
            Messages messages = Messages.allowing(open.url().allowedClasses());
            T connection = maker.apply(open.connect(), messages);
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
