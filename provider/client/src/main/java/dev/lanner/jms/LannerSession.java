package dev.lanner.jms;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.jms.message.LannerDestination;
import dev.lanner.jms.message.LannerMessage;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.jms.message.LannerTemporaryQueue;
import dev.lanner.jms.message.LannerTemporaryTopic;
import dev.lanner.jms.message.LannerTopic;
import dev.lanner.jms.message.Messages;
import dev.lanner.jms.message.Origin;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueSender;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session, for the classic API and underneath a context. */
class LannerSession extends SessionConsumers {
    final SessionListener listener = new SessionListener();
    final Callbacks completions = new Callbacks("completions");

    private final ClientSession client;
    private final int sessionMode;
    private final Messages messages;

    volatile boolean closed;

    LannerSession(LannerConnection connection, Domain domain, ClientSession client, int sessionMode) {
        super(connection, domain);
        this.client = client;
        this.sessionMode = sessionMode;
        this.messages = connection.messages;
    }

    /** Null for another provider's session. Pools and proxies wrap a session, but pass its messages through. */
    static @Nullable LannerSession under(Session wrapped) throws JMSException {
        return wrapped.createMessage() instanceof LannerMessage message && message.maker() instanceof LannerSession own
                ? own
                : null;
    }

    static AcknowledgeMode modeOf(int sessionMode) throws JMSException {
        return switch (sessionMode) {
            case AUTO_ACKNOWLEDGE -> AcknowledgeMode.AUTOMATIC;
            case DUPS_OK_ACKNOWLEDGE -> AcknowledgeMode.LAZY;
            case CLIENT_ACKNOWLEDGE -> AcknowledgeMode.MANUAL;
            case SESSION_TRANSACTED -> AcknowledgeMode.TRANSACTED;
            default ->
                throw Errors.invalid("There is no session mode " + sessionMode + ". Use AUTO_ACKNOWLEDGE,"
                        + " CLIENT_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE or SESSION_TRANSACTED.");
        };
    }

    @Override
    public Message createMessage() throws JMSException {
        return messages().messageOf(this);
    }

    @Override
    public BytesMessage createBytesMessage() throws JMSException {
        return messages().bytes();
    }

    @Override
    public MapMessage createMapMessage() throws JMSException {
        return messages().map();
    }

    @Override
    public ObjectMessage createObjectMessage() throws JMSException {
        return createObjectMessage(null);
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) throws JMSException {
        return messages().object(object);
    }

    @Override
    public StreamMessage createStreamMessage() throws JMSException {
        return messages().stream();
    }

    @Override
    public TextMessage createTextMessage() throws JMSException {
        return createTextMessage(null);
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) throws JMSException {
        return messages().text(text);
    }

    @Override
    public boolean getTransacted() throws JMSException {
        return getAcknowledgeMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return sessionMode;
    }

    @Override
    public void commit() throws JMSException {
        endTransaction("commit");
        try {
            client().commit();
        } catch (LannerException failure) {
            throw Errors.ofCommit(failure, true);
        }
    }

    @Override
    public void rollback() throws JMSException {
        endTransaction("roll back");
        Errors.runChecked(client()::rollback);
    }

    @Override
    public void recover() throws JMSException {
        if (getTransacted()) {
            throw Errors.notAllowed("A transacted session cannot recover. Use rollback.");
        }
        Errors.runChecked(client()::rollback);
    }

    @Override
    public void close() throws JMSException {
        if (!isClosed()) {
            checkMayClose("session");
            windDown();
            closed = true;
            try {
                Errors.runChecked(this::letGo);
            } finally {
                awaitLastCompletions();
                connection.forget(this);
            }
        }
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkMayCallBack();
        return listener.get();
    }

    @Override
    public void setMessageListener(@Nullable MessageListener value) throws JMSException {
        checkMayCallBack();
        listener.set(value);
    }

    @Override
    public void run() {
        Errors.runUnchecked(this::checkMayCallBack);
        listener.run();
    }

    @Override
    public Queue createQueue(@Nullable String name) throws JMSException {
        checkOpen();
        domain.checkQueues();
        return LannerQueue.named(name);
    }

    @Override
    public Topic createTopic(@Nullable String name) throws JMSException {
        checkOpen();
        domain.checkTopics();
        return LannerTopic.named(name);
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        checkOpen();
        domain.checkQueues();
        return new LannerTemporaryQueue(connection.createTemporary(false), connection::deleteTemporary);
    }

    @Override
    public TemporaryTopic createTemporaryTopic() throws JMSException {
        checkOpen();
        domain.checkTopics();
        return new LannerTemporaryTopic(connection.createTemporary(true), connection::deleteTemporary);
    }

    @Override
    public LannerProducer createProducer(@Nullable Destination destination) throws JMSException {
        checkOpen();
        if (destination != null) {
            QueueName name = LannerDestination.of(destination).name();
            connection.run(() -> client().sender().check(name));
        }
        return new LannerProducer(this, destination);
    }

    @Override
    public QueueSender createSender(@Nullable Queue queue) throws JMSException {
        return createProducer(queue);
    }

    @Override
    public TopicPublisher createPublisher(@Nullable Topic topic) throws JMSException {
        return createProducer(topic);
    }

    @Override
    public void unsubscribe(@Nullable String name) throws JMSException {
        checkOpen();
        domain.checkTopics();
        connection.run(() -> client().unsubscribe(connection.clientIdOrEmpty(), name == null ? "" : name));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        checkOpen();
        domain.checkQueues();
        return new LannerBrowser(this, queue, selector == null ? "" : selector);
    }

    ClientSession client() {
        return client;
    }

    /** The client's session, ready for a send or a receive. */
    ClientSession enlisted() throws JMSException {
        checkTransaction();
        return client;
    }

    final void checkTransaction() throws JMSException {
        Object current = connection.guard.currentTransaction();
        if (current != null && !isPartOf(current)) {
            throw Errors.notAllowed("This session or context is not part of the thread's JTA transaction, so nothing"
                    + " was sent or received. Create a new one from the factory or the connection after begin().");
        }
    }

    /** Only an XA session can be part of a transaction manager's transaction. */
    boolean isPartOf(Object transaction) {
        return false;
    }

    final ClientConsumer open(Feed feed) throws JMSException {
        return connection.call(() -> feed.openIn(client()));
    }

    @Override
    LannerConsumer consume(Feed feed) throws JMSException {
        return new LannerConsumer(this, feed, open(feed));
    }

    /** The last step of closing. */
    void letGo() {
        client.close();
    }

    Message decode(WholeMessage message, @Nullable LannerDestination source) {
        return messages.decode(message.queued(), message.bytes(), new Receiver(source));
    }

    /** A browsed message is not the session's to acknowledge or to poison. */
    Message decodeBrowsed(WholeMessage message, LannerDestination source) {
        return messages.decode(message.queued(), message.bytes(), new Onlooker(source));
    }

    void acknowledge() throws JMSException {
        if (getAcknowledgeMode() == CLIENT_ACKNOWLEDGE) {
            try {
                client().commit();
            } catch (LannerException failure) {
                throw Errors.ofCommit(failure, false);
            }
        }
    }

    /** Waits for listeners, receives and completion listeners, which can all use the session until they return. */
    void windDown() throws JMSException {
        if (!client.endDelivery() || !listener.awaitIdle() || !completions.awaitAdded()) {
            throw Errors.notAllowed("This close would wait for a listener that is waiting for the caller. Delivery has"
                    + " ended, but the session is still open. Close it on another thread.");
        }
    }

    /** For a closed session. Another thread's send may have slipped in after {@link #windDown}. */
    final void awaitLastCompletions() {
        completions.awaitAll();
        completions.retire();
    }

    /** A container runs all of its application's threads, so there this throws. */
    void checkMayCallBack() throws JMSException {
        checkOpen();
    }

    void checkMayClose(String what) throws JMSException {
        checkNotInListener("close its own " + what);
        checkNotInCompletion("close its own " + what);
    }

    void checkNotInListener(String action) throws JMSException {
        if (client().isListenerThread() || listener.isCurrentThread()) {
            throw Errors.notAllowed("A message listener cannot " + action + ". Do that on another thread.");
        }
    }

    void checkNotInCompletion(String action) throws JMSException {
        if (completions.isCurrentThread()) {
            throw Errors.notAllowed("A completion listener cannot " + action + ". Do that on another thread.");
        }
    }

    @Override
    void checkOpen() throws JMSException {
        if (isClosed()) {
            throw Errors.closed("session");
        }
    }

    boolean isClosed() {
        return closed || connection.isClosed();
    }

    private Messages messages() throws JMSException {
        checkOpen();
        return messages;
    }

    private void endTransaction(String verb) throws JMSException {
        if (!getTransacted()) {
            throw Errors.notAllowed("The session is not transacted, so it cannot " + verb + ".");
        }
        checkNotInCompletion(verb);
        completions.awaitAdded();
    }

    /** The origin of a browsed message. */
    private class Onlooker implements Origin {
        private final @Nullable LannerDestination source;

        Onlooker(@Nullable LannerDestination source) {
            this.source = source;
        }

        @Override
        public final @Nullable LannerDestination source() {
            return source;
        }

        @Override
        public void acknowledge() throws JMSException {
            checkOpen();
        }

        @Override
        public final void delete(QueueName temporary) throws JMSException {
            connection.deleteTemporary(temporary);
        }
    }

    /** The origin of a received message. */
    final class Receiver extends Onlooker {
        Receiver(@Nullable LannerDestination source) {
            super(source);
        }

        @Override
        public void acknowledge() throws JMSException {
            LannerSession.this.acknowledge();
        }

        void run(Consumer<ClientSession> action) throws JMSException {
            checkOpen();
            connection.run(() -> action.accept(client()));
        }
    }
}
