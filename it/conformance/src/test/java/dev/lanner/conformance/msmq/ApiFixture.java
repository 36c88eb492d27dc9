package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Admin;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueErrorCode;
import dev.lanner.msmq.MessageQueueException;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.TransactionMode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each test in-process and over TCP, with the non-transactional {@code orders} and the transactional {@code ledger}. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"memory", "tcp"})
@ResourceLock("the connection cache")
public abstract class ApiFixture {
    /** How long to wait for something that should happen. It is generous, because the machine may be busy. */
    protected static final Duration PATIENCE = Duration.ofSeconds(20);

    /** Some tests provoke warnings. The field keeps the logger, and so its setting, alive. */
    private static final Logger LOG = Logger.getLogger("dev.lanner");

    static {
        LOG.setUseParentHandlers(false);
        Awaitility.setDefaultPollDelay(ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(5));
        Awaitility.setDefaultTimeout(PATIENCE);
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }

    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    @Parameter
    String transport;

    String url;
    protected MessageQueues queues;
    protected MessageQueue orders;
    protected MessageQueue ledger;
    protected LannerConnectionFactory factory;
    protected Admin admin;

    @BeforeEach
    void startQueueManager() {
        url = newQueueManager();
        factory = closeLater(new LannerConnectionFactory(url));
        admin = closeLater(closeLater(new Connector(LannerUrl.parse(url))).connect())
                .admin();
        closeLater(MessageQueue::clearConnectionCache);
        queues = closeLater(new MessageQueues(url));
        orders = queues.create("orders");
        ledger = queues.create("ledger", true);
    }

    @AfterEach
    void closeResources() throws Exception {
        Thread.interrupted();
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }

    String newQueueManager() {
        return transport.equals("memory")
                ? "lanner:memory:" + UUID.randomUUID()
                : "lanner://127.0.0.1:"
                        + closeLater(QueueManager.inMemory()).listen(0).getPort();
    }

    protected <T extends AutoCloseable> T closeLater(T resource) {
        resources.push(resource);
        return resource;
    }

    /** The queue, over a connection of its own. */
    protected MessageQueue elsewhere(String path) {
        return closeLater(new MessageQueues(url)).open(path);
    }

    int consumers(String queue) {
        return admin.describe(QueueName.parse(queue)).consumers();
    }

    protected void fill(MessageQueue queue, String... texts) {
        TransactionMode mode = queue.isTransactional() ? SINGLE : NONE;
        Arrays.stream(texts).forEach(text -> queue.send(text, mode));
    }

    protected MessageQueueTransaction begin() {
        MessageQueueTransaction transaction = closeLater(new MessageQueueTransaction());
        transaction.begin();
        return transaction;
    }

    protected static String[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    protected static String text(Message message) {
        return message.getBody(String.class);
    }

    protected static List<String> texts(MessageQueue queue) {
        return queue.stream().map(ApiFixture::text).toList();
    }

    /** Starts the call on a thread of its own, and returns once it waits for a message. */
    protected static <T> FutureTask<T> waiting(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        await().until(() -> task.isDone()
                || Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("awaitArrival")));
        assertThat(task).isNotDone();
        return task;
    }

    protected static <T> T result(Future<T> future) throws Exception {
        return future.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    protected static void assertFails(Runnable call, MessageQueueErrorCode code, String... words) {
        assertFailure(catchThrowable(call::run), code, words);
    }

    protected static void assertFails(Future<?> future, MessageQueueErrorCode code) {
        assertFailure(catchThrowable(() -> result(future)).getCause(), code);
    }

    private static void assertFailure(Throwable thrown, MessageQueueErrorCode code, String... words) {
        assertThat(thrown).isInstanceOfSatisfying(MessageQueueException.class, failure -> {
            assertThat(failure.getMessageQueueErrorCode())
                    .as(failure.getMessage())
                    .isEqualTo(code);
            Arrays.stream(words).forEach(word -> assertThat(failure).hasMessageContaining(word));
        });
    }
}
