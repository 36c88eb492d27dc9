package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.manager.QueueManager;
import dev.lanner.ra.inbound.LannerActivationSpec;
import dev.lanner.ra.outbound.LannerManagedConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkListener;
import jakarta.resource.spi.work.WorkManager;
import jakarta.resource.spi.work.WorkRejectedException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A small application server around the adapter, and a real queue manager that can be stopped and started. */
abstract class InServer {
    static final Queue ORDERS = new LannerQueue(QueueName.parse("orders"));
    static final Queue REPLIES = new LannerQueue(QueueName.parse("replies"));

    static final String PASSWORD = "open sesame";

    final List<String> log = new CopyOnWriteArrayList<>();
    final AtomicInteger refusalsLeft = new AtomicInteger();
    final PoolOfOne pool = new PoolOfOne();
    final List<ResourceAdapter> started = new ArrayList<>();
    LannerResourceAdapter adapter;
    String url;

    /** Who the test is outside the server. */
    Login operator = Login.NONE;

    @TempDir
    Path folder;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Logger logger = Logger.getLogger("dev.lanner.ra");
    private final Handler listener = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            log.add(new SimpleFormatter().formatMessage(entry));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    private QueueManager manager;
    private int port;

    @BeforeEach
    void startServer() throws Exception {
        logger.addHandler(listener);
        logger.setUseParentHandlers(false);
        startQueueManager();
        url = "lanner://localhost:" + port;
        for (String queue : List.of("orders", "replies")) {
            admin(admin -> {
                admin.create(QueueName.parse(queue), QueueSettings.DEFAULT.withMaxAttempts(4));
                return true;
            });
        }
        adapter = new LannerResourceAdapter();
        adapter.setUrl(url);
        start(adapter);
    }

    @AfterEach
    void stopServer() {
        Transaction.forget();
        Names.forget();
        started.forEach(ResourceAdapter::stop);
        threads.shutdownNow();
        stopQueueManager();
        logger.removeHandler(listener);
    }

    void start(ResourceAdapter instance) throws ResourceException {
        WorkManager work = fake(WorkManager.class, (proxy, method, arguments) -> {
            schedule((Work) arguments[0], (WorkListener) arguments[3]);
            return null;
        });
        Object registry = fake(
                TransactionSynchronizationRegistry.class,
                (proxy, method, arguments) -> method.getName().equals("getTransactionStatus")
                        ? Transaction.current().status
                        : Transaction.current());
        instance.start(fake(
                BootstrapContext.class,
                (proxy, method, arguments) -> method.getName().equals("getWorkManager") ? work : registry));
        started.add(instance);
    }

    void startQueueManager() {
        manager = QueueManager.open(folder.resolve("remote"));
        port = manager.listen(port).getPort();
    }

    void stopQueueManager() {
        if (manager != null) {
            manager.close();
            manager = null;
        }
    }

    LannerManagedConnectionFactory managedFactory(String ownUrl) throws ResourceException {
        var factory = new LannerManagedConnectionFactory();
        factory.setUrl(ownUrl);
        factory.setResourceAdapter(adapter);
        return factory;
    }

    ConnectionFactory factory(String ownUrl) throws ResourceException {
        return (ConnectionFactory) managedFactory(ownUrl).createConnectionFactory(pool);
    }

    /** One session on the queue orders, unless the settings say otherwise. */
    LannerActivationSpec activate(Bean bean, Consumer<LannerActivationSpec> settings) throws ResourceException {
        var spec = new LannerActivationSpec();
        spec.setDestination("orders");
        spec.setMaxSessions("1");
        settings.accept(spec);
        spec.setResourceAdapter(adapter);
        adapter.endpointActivation(bean, spec);
        return spec;
    }

    LannerActivationSpec activate(Bean bean) throws ResourceException {
        return activate(bean, spec -> {});
    }

    static AdministeredQueue declare(ResourceAdapter owner, String name) throws ResourceException {
        var queue = new AdministeredQueue();
        queue.setName(name);
        queue.setResourceAdapter(owner);
        return queue;
    }

    void send(Destination queue, String... texts) {
        outside(context ->
                List.of(texts).forEach(text -> context.createProducer().send(queue, text)));
    }

    List<String> drain(Queue queue) {
        List<String> texts = new ArrayList<>();
        outside(context -> {
            JMSConsumer consumer = context.createConsumer(queue);
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
        });
        return texts;
    }

    /** As a program outside the server. */
    void outside(Consumer<JMSContext> work) {
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext(operator.user(), operator.password())) {
            work.accept(context);
        }
    }

    QueueStatus status(String queue) {
        return admin(admin -> admin.describe(QueueName.parse(queue)));
    }

    List<String> queuesAt(String address) {
        return admin(
                address, admin -> admin.list().stream().map(QueueStatus::name).toList());
    }

    <T> T admin(Function<Admin, T> work) {
        return admin(url, work);
    }

    void secure(Consumer<SecurityAdmin> change) {
        asOperator(url, client -> {
            change.accept(client.security());
            return true;
        });
    }

    /** Turns logins on. Each of these has {@link #PASSWORD}, and may send to and receive from everything. */
    void addUsers(String... users) {
        secure(security -> {
            security.addUser("operator", hash(PASSWORD), true);
            for (String user : users) {
                security.addUser(user, hash(PASSWORD), false);
                security.changeRights(SecurityChange.How.ALLOW, user, Set.of(Right.SEND, Right.RECEIVE), "*");
            }
        });
        operator = new Login("operator", PASSWORD);
    }

    void change(SecurityChange.How how, String user, Right right, String target) {
        secure(security -> security.changeRights(how, user, Set.of(right), target));
    }

    static PasswordHash hash(String password) {
        return PasswordHash.of(password, 1);
    }

    /** Replaces the adapter with one that has these properties, besides the queue manager's URL. */
    void restartAdapter(Consumer<LannerResourceAdapter> properties) throws ResourceException {
        adapter.stop();
        adapter = new LannerResourceAdapter();
        adapter.setUrl(url);
        properties.accept(adapter);
        start(adapter);
    }

    void restartAdapterAs(String user) throws ResourceException {
        restartAdapter(next -> {
            next.setUserName(user);
            next.setPassword(PASSWORD);
        });
    }

    void awaitLogged(String... parts) {
        eventually(() -> assertThat(log).anySatisfy(line -> assertThat(line).contains(parts)));
    }

    void awaitEmpty(String queue) {
        eventually(() -> assertThat(status(queue).messages()).isZero());
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(assertion);
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static <T> T fake(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(InServer.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private <T> T admin(String address, Function<Admin, T> work) {
        return asOperator(address, client -> work.apply(client.admin()));
    }

    private <T> T asOperator(String address, Function<Client, T> work) {
        try (var connector = new Connector(LannerUrl.parse(address));
                Client client = connector.connect(operator)) {
            return work.apply(client);
        }
    }

    /** Refusals take turns: one is thrown, and the next is only told to the listener. */
    private void schedule(Work work, WorkListener events) throws WorkRejectedException {
        int refusal = refusalsLeft.getAndDecrement();
        var rejection = new WorkRejectedException("No threads.");
        if (refusal <= 0) {
            threads.execute(work);
        } else if (refusal % 2 == 0) {
            throw rejection;
        } else {
            threads.execute(() -> events.workRejected(new WorkEvent(this, WorkEvent.WORK_REJECTED, work, rejection)));
        }
    }
}
