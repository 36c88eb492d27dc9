package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Membership.Kind;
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
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicSession;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection, for the classic API and underneath each context. */
class LannerConnection implements QueueConnection, TopicConnection {
    /** A pool makes a connection for each use, which is too often for a random number of its own. */
    private static final String PUBLISHER_PREFIX = UUID.randomUUID() + "/";

    private static final AtomicLong CONNECTIONS = new AtomicLong();

    final Client client;
    final Messages messages;
    volatile TransactionGuard guard = () -> null;

    private final Set<LannerSession> sessions = ConcurrentHashMap.newKeySet();
    private final Set<LannerConnectionConsumer> consumers = ConcurrentHashMap.newKeySet();
    private final Domain domain;
    private final String anonymousPublisher = PUBLISHER_PREFIX + CONNECTIONS.incrementAndGet();
    private final Callbacks failures = new Callbacks("exception-listener");
    private volatile @Nullable String clientId;
    private volatile @Nullable ExceptionListener exceptionListener;

    private volatile boolean used;
    private volatile boolean closed;

    LannerConnection(Client client, Messages messages, Domain domain) {
        this.domain = domain;
        this.client = client;
        this.messages = messages;
    }

    @Override
    public LannerSession createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public LannerSession createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(sessionMode(transacted, acknowledgeMode), Domain.BOTH);
    }

    @Override
    public LannerSession createSession(int sessionMode) throws JMSException {
        return openSession(sessionMode, Domain.BOTH);
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(sessionMode(transacted, acknowledgeMode), Domain.QUEUES);
    }

    @Override
    public TopicSession createTopicSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(sessionMode(transacted, acknowledgeMode), Domain.TOPICS);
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
        client.onFailure(listener == null ? null : failure -> report(Errors.toJms(failure)));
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
        sessions.forEach(session -> session.listener.awaitIdle());
    }

    @Override
    public void close() throws JMSException {
        if (!closed) {
            checkMayClose();
            client.stop();
            for (LannerConnectionConsumer consumer : consumers) {
                consumer.close();
            }
            for (LannerSession session : sessions) {
                session.windDown();
            }
            closed = true;
        }
        try {
            Errors.runChecked(client::close); // A second caller waits here for the first.
        } finally {
            sessions.forEach(LannerSession::awaitLastCompletions);
            client.onFailure(null);
            failures.retire();
        }
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        checkMayDispatch();
        return dispatch(Feed.plain(this, destination, selector, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) queue, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Topic topic, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) topic, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return dispatch(subscription(Kind.SHARED, topic, name, selector), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return dispatch(subscription(Kind.DURABLE, topic, name, selector), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return dispatch(subscription(Kind.SHARED_DURABLE, topic, name, selector), pool, maxMessages);
    }

    int sessionMode(boolean transacted, int acknowledgeMode) throws JMSException {
        checkOpen();
        if (!transacted && acknowledgeMode == Session.SESSION_TRANSACTED) {
            throw Errors.invalid("A session that is not transacted cannot have the mode SESSION_TRANSACTED.");
        }
        return transacted ? Session.SESSION_TRANSACTED : acknowledgeMode;
    }

    LannerSession openSession(int sessionMode, Domain sessionDomain) throws JMSException {
        checkOpen();
        return add(
                LannerSession.modeOf(sessionMode),
                opened -> new LannerSession(this, sessionDomain, opened, sessionMode));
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

    final String clientIdOrEmpty() throws JMSException {
        String id = getClientID();
        return id == null ? "" : id;
    }

    /** The name by which a {@code noLocal} subscription knows this connection's messages. */
    final String publisher() throws JMSException {
        String id = getClientID();
        return id == null ? anonymousPublisher : id;
    }

    QueueName createTemporary(boolean topic) throws JMSException {
        return call(topic ? client::createTemporaryTopic : client::createTemporaryQueue);
    }

    boolean owns(QueueName temporary) {
        return client.owns(temporary);
    }

    void deleteTemporary(QueueName temporary) throws JMSException {
        checkOpen();
        checkOwns(temporary, "delete");
        run(() -> client.admin().delete(temporary));
    }

    void checkOwns(QueueName name, String verb) throws JMSException {
        if (name.isTemporary() && !owns(name)) {
            throw new InvalidDestinationException(
                    "Only the connection that created the temporary destination '%s' can %s it.".formatted(name, verb),
                    ErrorCode.NOT_ALLOWED.name());
        }
    }

    /** A container runs all of its application's threads, so there this throws. */
    void checkMayDispatch() throws JMSException {
        use();
    }

    private void checkMayClose() throws JMSException {
        for (LannerSession session : sessions) {
            session.checkMayClose("connection");
        }
    }

    void forget(LannerSession session) {
        sessions.remove(session);
    }

    void forget(LannerConnectionConsumer consumer) {
        consumers.remove(consumer);
    }

    boolean isClosed() {
        return closed;
    }

    /** False if there is no exception listener. One that is thousands of failures behind has been told enough. */
    final boolean report(JMSException failure) {
        ExceptionListener listener = exceptionListener;
        if (listener != null) {
            failures.offer(() -> listener.onException(failure));
        }
        return listener != null;
    }

    private Feed subscription(Kind kind, Topic topic, String name, @Nullable String selector) throws JMSException {
        checkMayDispatch();
        domain.checkTopics();
        return Feed.named(this, kind, topic, name, selector, false);
    }

    private ConnectionConsumer dispatch(Feed feed, @Nullable ServerSessionPool pool, int maxMessages)
            throws JMSException {
        if (pool == null || maxMessages < 1) {
            throw Errors.invalid("A connection consumer needs a server session pool, and maxMessages of at least 1.");
        }
        LannerConnectionConsumer consumer = call(() -> new LannerConnectionConsumer(this, feed, pool));
        consumers.add(consumer);
        consumer.start();
        return consumer;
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
