package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.jms.message.Messages;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection, for the classic API and underneath each context. */
class LannerConnection implements QueueConnection {
    final Client client;
    final Messages messages;
    volatile TransactionGuard guard = () -> null;

    private final Set<LannerSession> sessions = ConcurrentHashMap.newKeySet();
    private final Callbacks failures = new Callbacks("exception-listener");
    private volatile @Nullable String clientId;
    private volatile @Nullable ExceptionListener exceptionListener;
    private volatile boolean used;
    private volatile boolean closed;

    LannerConnection(Client client, Messages messages) {
        this.client = client;
        this.messages = messages;
    }

    @Override
    public LannerSession createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public LannerSession createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        if (!transacted && acknowledgeMode == Session.SESSION_TRANSACTED) {
            throw Errors.invalid("A session that is not transacted cannot have the mode SESSION_TRANSACTED.");
        }
        return createSession(transacted ? Session.SESSION_TRANSACTED : acknowledgeMode);
    }

    @Override
    public LannerSession createSession(int sessionMode) throws JMSException {
        checkOpen();
        return add(LannerSession.modeOf(sessionMode), opened -> new LannerSession(this, opened, sessionMode));
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return createSession(transacted, acknowledgeMode);
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return clientId;
    }

    @Override
    public synchronized void setClientID(@Nullable String id) throws JMSException {
        checkOpen();
        if (clientId != null || used) {
            throw Errors.notAllowed("A client id can be set only once, and before any other use of the connection.");
        }
        if (id == null || id.isEmpty()) {
            throw new InvalidClientIDException("A client id cannot be empty.", ErrorCode.INVALID_ARGUMENT.name());
        }
        Errors.runChecked(() -> client.claimClientId(id));
        clientId = id;
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        checkOpen();
        return new LannerMetaData();
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return exceptionListener;
    }

    /** Does not count as a use, because pools set theirs before the application can set a client id. */
    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        checkOpen();
        exceptionListener = listener;
        client.onFailure(listener == null ? null : failure -> report(listener, failure));
    }

    @Override
    public void start() throws JMSException {
        use();
        client.start();
    }

    @Override
    public void stop() throws JMSException {
        use();
        for (LannerSession session : sessions) {
            session.checkNotInListener("stop its own connection");
        }
        client.stop();
    }

    @Override
    public void close() throws JMSException {
        if (closed) {
            return;
        }
        checkMayClose();
        client.stop();
        sessions.forEach(LannerSession::windDown);
        closed = true;
        try {
            Errors.runChecked(client::close);
        } finally {
            client.onFailure(null);
            failures.close();
        }
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.notAllowed("Lanner does not support connection consumers. Use a message listener.");
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) queue, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.noTopics();
    }

    <T extends LannerSession> T add(AcknowledgeMode mode, Function<ClientSession, T> maker) throws JMSException {
        use();
        T session = maker.apply(Errors.checked(() -> client.openSession(mode)));
        sessions.add(session);
        return session;
    }

    /** Calls the queue manager, for the classic API. */
    final <T> T call(Errors.Work<T> work) throws JMSException {
        try {
            return work.get();
        } catch (LannerException failure) {
            throw failed(failure);
        }
    }

    final void run(Errors.Action action) throws JMSException {
        call(() -> {
            action.run();
            return true;
        });
    }

    /** What to throw for a call to the queue manager that has failed. */
    JMSException failed(LannerException failure) {
        return Errors.toJms(failure);
    }

    QueueName createTemporaryQueue() throws JMSException {
        return call(client::createTemporaryQueue);
    }

    boolean owns(QueueName temporaryQueue) {
        return client.owns(temporaryQueue);
    }

    void deleteTemporaryQueue(QueueName queue) throws JMSException {
        checkOpen();
        checkOwns(queue, "delete");
        run(() -> client.admin().delete(queue));
    }

    void checkOwns(QueueName queue, String verb) throws JMSException {
        if (queue.isTemporary() && !owns(queue)) {
            throw new InvalidDestinationException(
                    "Only the connection that created the temporary queue '%s' can %s it.".formatted(queue, verb),
                    ErrorCode.NOT_ALLOWED.name());
        }
    }

    void checkMayClose() throws JMSException {
        for (LannerSession session : sessions) {
            session.checkMayClose("connection");
        }
    }

    void forget(LannerSession session) {
        sessions.remove(session);
    }

    boolean isClosed() {
        return closed;
    }

    /** A listener that is thousands of failures behind has been told enough. */
    private void report(ExceptionListener listener, LannerException failure) {
        if (!failures.isFull()) {
            failures.add(() -> listener.onException(Errors.toJms(failure)));
        }
    }

    private void use() throws JMSException {
        checkOpen();
        used = true;
    }

    void checkOpen() throws JMSException {
        if (isClosed()) {
            throw Errors.closed("connection");
        }
    }
}
