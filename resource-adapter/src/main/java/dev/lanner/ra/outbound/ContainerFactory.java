package dev.lanner.ra.outbound;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.ContainerConnection;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.SecurityException;
import java.io.Serializable;
import java.util.Objects;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** The connection factory that applications look up. Its connections come from the server's pool. */
public final class ContainerFactory
        implements QueueConnectionFactory, TopicConnectionFactory, Referenceable, Serializable {
    private static final long serialVersionUID = 1;

    private final LannerManagedConnectionFactory factory;
    private final ConnectionManager manager;
    private @Nullable Reference reference;

    ContainerFactory(LannerManagedConnectionFactory factory, ConnectionManager manager) {
        this.factory = factory;
        this.manager = manager;
    }

    /** What a bean with {@code connectionFactoryLookup} takes from this factory. */
    public record Defaults(
            LannerUrl url, Login login, @Nullable String clientId) {}

    public Defaults defaults() throws InvalidPropertyException {
        return new Defaults(factory.queueManager(), factory.ownLogin(), factory.getClientId());
    }

    @Override
    public Connection createConnection() throws JMSException {
        return borrow(SignOn.NONE);
    }

    @Override
    public Connection createConnection(@Nullable String userName, @Nullable String password) throws JMSException {
        return borrow(new SignOn(userName, password));
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return borrow(SignOn.NONE);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return borrow(new SignOn(userName, password));
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return borrow(SignOn.NONE);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return borrow(new SignOn(userName, password));
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return createContext(null, null, sessionMode);
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password) {
        return createContext(userName, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password, int sessionMode) {
        return ContainerConnection.context(() -> borrow(new SignOn(userName, password)), sessionMode);
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public void setReference(Reference value) {
        reference = value;
    }

    /** Enlists at once, so that the server gives the rest of the transaction this same connection. */
    private ContainerConnection borrow(SignOn signOn) throws JMSException {
        ContainerConnection handle;
        try {
            handle = (ContainerConnection) manager.allocateConnection(factory, signOn);
        } catch (ResourceException failure) {
            throw toJms("The server gave no connection", failure);
        }
        try {
            handle.lender().enlist();
        } catch (JMSException failure) {
            handle.close();
            throw failure;
        }
        return handle;
    }

    /** Servers wrap our failures in their own, which rarely say why. */
    static JMSException toJms(String effect, ResourceException failure) {
        Throwable cause = failure;
        while (!(cause instanceof LannerException || cause instanceof SecurityException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        String text = effect + ": " + cause.getMessage();
        ErrorCode code = cause instanceof LannerException ours ? ours.code() : ErrorCode.UNAVAILABLE;
        JMSException exception = cause instanceof SecurityException refusal
                ? new JMSSecurityException(
                        text, Objects.requireNonNullElse(refusal.getErrorCode(), ErrorCode.NOT_ALLOWED.name()))
                : new JMSException(text, code.name());
        exception.setLinkedException(failure);
        exception.initCause(failure);
        return exception;
    }
}
