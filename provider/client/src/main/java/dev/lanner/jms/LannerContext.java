package dev.lanner.jms;

import static dev.lanner.jms.Errors.runUnchecked;
import static dev.lanner.jms.Errors.unchecked;
import static dev.lanner.jms.Errors.uncheckedOrNull;

import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The simplified API: one session, on a connection that closes with the last context that shares it. */
class LannerContext implements JMSContext {
    private final LannerConnection connection;
    private final AtomicInteger sharers;
    private final int sessionMode;
    private @Nullable LannerSession session;
    private boolean leaving;
    private boolean autoStart = true;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** {@code sharers} counts this context already. */
    LannerContext(LannerConnection connection, AtomicInteger sharers, int sessionMode) {
        this.connection = connection;
        this.sharers = sharers;
        this.sessionMode = sessionMode;
    }

    @Override
    public JMSContext createContext(int mode) {
        return unchecked(() -> {
            LannerConnection shared = connection();
            LannerSession.modeOf(mode);
            sharers.incrementAndGet();
            return new LannerContext(shared, sharers, mode);
        });
    }

    @Override
    public JMSProducer createProducer() {
        return unchecked(() -> new ContextProducer(session()));
    }

    @Override
    public @Nullable String getClientID() {
        return uncheckedOrNull(() -> connection().getClientID());
    }

    @Override
    public void setClientID(String id) {
        runUnchecked(() -> connection().setClientID(id));
    }

    @Override
    public ConnectionMetaData getMetaData() {
        return unchecked(() -> connection().getMetaData());
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() {
        return uncheckedOrNull(() -> connection().getExceptionListener());
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) {
        runUnchecked(() -> connection().setExceptionListener(listener));
    }

    @Override
    public void start() {
        runUnchecked(() -> connection().start());
    }

    @Override
    public void stop() {
        runUnchecked(() -> connection().stop());
    }

    @Override
    public void setAutoStart(boolean value) {
        runUnchecked(this::connection);
        autoStart = value;
    }

    @Override
    public boolean getAutoStart() {
        runUnchecked(this::connection);
        return autoStart;
    }

    @Override
    public void close() {
        runUnchecked(this::leave);
    }

    @Override
    public BytesMessage createBytesMessage() {
        return unchecked(() -> session().createBytesMessage());
    }

    @Override
    public MapMessage createMapMessage() {
        return unchecked(() -> session().createMapMessage());
    }

    @Override
    public Message createMessage() {
        return unchecked(() -> session().createMessage());
    }

    @Override
    public ObjectMessage createObjectMessage() {
        return unchecked(() -> session().createObjectMessage());
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) {
        return unchecked(() -> session().createObjectMessage(object));
    }

    @Override
    public StreamMessage createStreamMessage() {
        return unchecked(() -> session().createStreamMessage());
    }

    @Override
    public TextMessage createTextMessage() {
        return unchecked(() -> session().createTextMessage());
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) {
        return unchecked(() -> session().createTextMessage(text));
    }

    @Override
    public boolean getTransacted() {
        return getSessionMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getSessionMode() {
        runUnchecked(this::connection);
        return sessionMode;
    }

    @Override
    public void commit() {
        runUnchecked(() -> session().commit());
    }

    @Override
    public void rollback() {
        runUnchecked(() -> session().rollback());
    }

    @Override
    public void recover() {
        runUnchecked(() -> session().recover());
    }

    @Override
    public void acknowledge() {
        runUnchecked(() -> session().acknowledge());
    }

    @Override
    public JMSConsumer createConsumer(Destination destination) {
        return createConsumer(destination, null);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination, @Nullable String selector) {
        return createConsumer(destination, selector, false);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal) {
        return started(() -> session().createConsumer(destination, selector, noLocal));
    }

    @Override
    public Queue createQueue(String name) {
        return unchecked(() -> session().createQueue(name));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() {
        return unchecked(() -> session().createTemporaryQueue());
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) {
        return unchecked(() -> session().createBrowser(queue, selector));
    }

    @Override
    public Topic createTopic(String name) {
        return unchecked(() -> session().createTopic(name));
    }

    @Override
    public TemporaryTopic createTemporaryTopic() {
        return unchecked(() -> session().createTemporaryTopic());
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name) {
        return started(() -> session().createDurableConsumer(topic, name));
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal) {
        return started(() -> session().createDurableConsumer(topic, name, selector, noLocal));
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name) {
        return started(() -> session().createSharedDurableConsumer(topic, name));
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector) {
        return started(() -> session().createSharedDurableConsumer(topic, name, selector));
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name) {
        return started(() -> session().createSharedConsumer(topic, name));
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector) {
        return started(() -> session().createSharedConsumer(topic, name, selector));
    }

    @Override
    public void unsubscribe(String name) {
        runUnchecked(() -> session().unsubscribe(name));
    }

    LannerConnection connection() throws JMSException {
        if (closed.get()) {
            throw Errors.closed("context");
        }
        return connection;
    }

    /** Made on first use, so that a client id can be set before it. */
    synchronized LannerSession session() throws JMSException {
        connection();
        if (session == null) {
            if (leaving) {
                throw Errors.closed("context");
            }
            session = newSession();
        }
        return session;
    }

    LannerSession newSession() throws JMSException {
        return connection.createSession(sessionMode);
    }

    private JMSConsumer started(Errors.Work<LannerConsumer> creation) {
        return unchecked(() -> {
            LannerConsumer consumer = creation.get();
            if (autoStart) {
                connection.start();
            }
            return new ContextConsumer(consumer);
        });
    }

    /** No session is made afterwards. */
    private synchronized @Nullable LannerSession lastSession() {
        leaving = true;
        return session;
    }

    private void leave() throws JMSException {
        LannerSession own = lastSession();
        if (own != null) {
            own.checkMayClose("context");
        }
        try {
            if (own != null) {
                own.close();
            }
        } finally {
            boolean left = own == null || own.isClosed();
            if (left && closed.compareAndSet(false, true) && sharers.decrementAndGet() == 0) {
                connection.close();
            }
        }
    }
}
