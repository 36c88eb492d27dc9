package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Admin;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.jms.message.LannerTopic;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.ServerSession;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/** What the tests share: a URL, the queue {@code orders}, shorthand for common steps, and clean-up. */
abstract class Fixture {
    /** How long to wait for something that should happen. It is generous, because the machine may be busy. */
    static final long PATIENCE_MILLIS = 20_000;

    static final Queue ORDERS = queue("orders");

    /** Many tests provoke warnings. The field keeps the logger, and so its setting, alive. */
    static final Logger LOG = Logger.getLogger("dev.lanner");

    static {
        LOG.setUseParentHandlers(false);
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(5));
        Awaitility.setDefaultTimeout(Duration.ofMillis(PATIENCE_MILLIS));
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }

    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
    String url;
    Admin admin;
    LannerConnectionFactory factory;

    /** A task on a thread of its own. */
    record Background<T>(Thread thread, FutureTask<T> task) {
        T get() throws Exception {
            return task.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        }

        Throwable failure() {
            return catchThrowable(this::get).getCause();
        }

        /** Returns once the task waits inside Lanner, or fails if it ends instead. */
        Background<T> blocked() {
            await().until(() -> task.isDone() || isWaiting());
            assertThat(task).isNotDone();
            return this;
        }

        /** Returns once the task has ended, or is held up by anything at all. */
        void awaitRest() {
            await().until(() -> task.isDone()
                    || thread.getState() == Thread.State.WAITING
                    || thread.getState() == Thread.State.TIMED_WAITING
                    || isIn("implWrite"));
        }

        boolean isIn(String method) {
            return Arrays.stream(thread.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals(method));
        }

        private boolean isWaiting() {
            return Arrays.stream(thread.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().startsWith("dev.lanner.")
                            && Set.of("park", "awaitUninterruptibly").contains(frame.getMethodName()));
        }
    }

    interface Step {
        void run() throws Exception;
    }

    interface Handler {
        void handle(Message message) throws Exception;
    }

    @AfterEach
    void closeResources() throws Exception {
        Thread.interrupted();
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }

    void use(String queueManagerUrl) {
        url = queueManagerUrl;
        factory = factory(url);
        admin = closeLater(closeLater(new Connector(LannerUrl.parse(url))).connect())
                .admin();
        create("orders");
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        resources.push(resource);
        return resource;
    }

    LannerConnectionFactory factory(String factoryUrl) {
        return closeLater(new LannerConnectionFactory(factoryUrl));
    }

    Queue create(String name) {
        admin.create(QueueName.parse(name), QueueSettings.DEFAULT);
        return queue(name);
    }

    Topic createTopic(String name) throws JMSException {
        admin.create(QueueName.topic(name), QueueSettings.DEFAULT);
        return LannerTopic.named(name);
    }

    QueueStatus status() {
        return admin.describe(QueueName.parse("orders"));
    }

    Connection connection() throws JMSException {
        return closeLater(factory.createConnection());
    }

    /** A session on a started connection of its own. */
    Session session(int mode) throws JMSException {
        return session(factory, mode);
    }

    Session session(ConnectionFactory from, int mode) throws JMSException {
        Connection connection = closeLater(from.createConnection());
        connection.start();
        return connection.createSession(mode);
    }

    /** A session on a started connection of its own that has this client id. */
    Session session(ConnectionFactory from, String clientId, int mode) throws JMSException {
        return started(from, clientId).createSession(mode);
    }

    Connection started(ConnectionFactory from, String clientId) throws JMSException {
        Connection connection = closeLater(from.createConnection());
        connection.setClientID(clientId);
        connection.start();
        return connection;
    }

    JMSContext context(int mode) {
        return closeLater(factory.createContext(mode));
    }

    /** An XA session on a started connection of its own. */
    Xa xa(LannerConnectionFactory from) throws JMSException {
        return closeLater(Xa.on(from));
    }

    /** Takes everything that a consumer can get from {@code orders} and then {@code replies}. */
    List<String> drainBoth() throws JMSException {
        List<String> texts = drain();
        texts.addAll(drain(Xa.REPLIES));
        return texts;
    }

    void send(String... texts) {
        send(ORDERS, DeliveryMode.PERSISTENT, List.of(texts));
    }

    void publish(Topic topic, String... texts) {
        send(topic, DeliveryMode.PERSISTENT, List.of(texts));
    }

    void send(Destination to, int deliveryMode, List<String> texts) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            JMSProducer producer = context.createProducer().setDeliveryMode(deliveryMode);
            texts.forEach(text -> producer.send(to, text));
            context.commit();
        }
    }

    List<String> drain() throws JMSException {
        return drain(ORDERS);
    }

    List<String> drain(Queue queue) throws JMSException {
        try (JMSContext context = factory.createContext(JMSContext.DUPS_OK_ACKNOWLEDGE)) {
            JMSConsumer consumer = context.createConsumer(queue);
            List<String> texts = new ArrayList<>();
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                texts.add(text(message));
            }
            return texts;
        }
    }

    static Queue queue(String name) {
        return new LannerQueue(QueueName.parse(name));
    }

    static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE_MILLIS);
        assertThat(message).as("the next message").isNotNull();
        return message;
    }

    static List<String> next(MessageConsumer consumer, int count) throws JMSException {
        List<String> texts = new ArrayList<>();
        while (texts.size() < count) {
            texts.add(text(next(consumer)));
        }
        return texts;
    }

    /** All that the consumer can get now. */
    static List<String> rest(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            texts.add(text(message));
        }
        return texts;
    }

    static String text(Message message) throws JMSException {
        return message.getBody(String.class);
    }

    /** The text and the delivery count, as in {@code a#2}. */
    static String counted(Message message) throws JMSException {
        int count = message.getIntProperty("JMSXDeliveryCount");
        assertThat(message.getJMSRedelivered()).isEqualTo(count > 1);
        return text(message) + "#" + count;
    }

    static MessageListener listener(Handler handler) {
        return message -> {
            try {
                handler.handle(message);
            } catch (Exception failure) {
                throw new RuntimeException(failure);
            }
        };
    }

    /** A server session that runs on the thread that starts it. */
    static ServerSession inline(Session session) {
        return new ServerSession() {
            @Override
            public Session getSession() {
                return session;
            }

            @Override
            public void start() {
                session.run();
            }
        };
    }

    static <T> Background<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return new Background<>(thread, task);
    }

    static Background<Object> begin(Step step) {
        return start(() -> {
            step.run();
            return null;
        });
    }

    static void pass(CountDownLatch gate) throws InterruptedException {
        assertThat(gate.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)).isTrue();
    }

    static void assertFails(Step step, Class<? extends JMSException> type, ErrorCode code) {
        assertFailure(catchThrowable(step::run), type, code);
    }

    static void assertFailure(Throwable thrown, Class<? extends JMSException> type, ErrorCode code) {
        assertThat(thrown).isInstanceOf(type).hasMessageNotContaining("\n");
        assertThat(((JMSException) thrown).getErrorCode()).isEqualTo(code.name());
    }

    static void assertIllegalState(Step step) {
        assertThatThrownBy(step::run).isInstanceOf(jakarta.jms.IllegalStateException.class);
    }
}
