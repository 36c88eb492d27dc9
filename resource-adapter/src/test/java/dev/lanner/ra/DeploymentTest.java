package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.manager.QueueManager;
import dev.lanner.ra.outbound.LannerManagedConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterInternalException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeploymentTest extends InServer {
    private static final String WILDFLY = "jboss.server.data.dir";
    private static final String PAYARA = "com.sun.aas.instanceRoot";
    private static final ThreadLocal<ClassLoader> INHERITED = new InheritableThreadLocal<>();

    private Path data;

    @BeforeEach
    void beWildFly() {
        data = folder.resolve("data");
        System.setProperty(WILDFLY, data.toString());
    }

    @AfterEach
    void beNoServer() {
        System.clearProperty(WILDFLY);
        System.clearProperty(PAYARA);
    }

    @ParameterizedTest
    @ValueSource(strings = {WILDFLY, PAYARA})
    void withNoSettingsMessagesAreKeptInTheDataFolderAcrossRestarts(String server) throws Exception {
        beNoServer();
        System.setProperty(server, data.toString());
        var embedded = new LannerResourceAdapter();
        Queue queue = declare(embedded, "local");
        assertThat(data).doesNotExist();
        start(embedded);
        sendThrough(embedded, null, queue);
        embedded.stop();

        start(embedded);

        try (JMSContext context = factoryOf(embedded, null).createContext()) {
            assertThat(context.createConsumer(queue).receiveBodyNoWait(String.class))
                    .isEqualTo("order");
        }
        assertThat(data.resolve("lanner")).isNotEmptyDirectory();
    }

    @Test
    void embeddedQueueManagerListensFromTheStartAndLeavesNoThreadAfterTheStop() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        var embedded = new LannerResourceAdapter();
        String address = "lanner://localhost:" + freePort();
        embedded.setPort(address.substring(address.lastIndexOf(':') + 1));

        start(embedded);
        assertThat(queuesAt(address)).containsExactly("system$;deadletter");
        sendThrough(embedded, null, declare(embedded, "local"));
        embedded.stop();

        assertThatThrownBy(() -> queuesAt(address)).hasMessageContaining("Cannot reach");
        eventually(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("lanner") && !before.contains(thread))
                .isEmpty());
    }

    @Test
    void remoteUrlAloneSwitchesOffTheEmbeddedQueueManager() throws Exception {
        var remote = new LannerResourceAdapter();
        remote.setPort(String.valueOf(freePort()));
        remote.setUrl(url);
        start(remote);

        sendThrough(remote, null, ORDERS);

        assertThat(drain(ORDERS)).containsExactly("order");
        assertThat(data).doesNotExist();
    }

    @Test
    void takenPortFailsTheStartAndFreesTheStore() throws Exception {
        var embedded = new LannerResourceAdapter();
        embedded.setPort(url.substring(url.lastIndexOf(':') + 1));

        assertThatThrownBy(() -> start(embedded)).hasMessageContaining("Cannot listen on port");

        QueueManager.open(data.resolve("lanner")).close();
    }

    @Test
    void takenHttpPortFailsTheStartAndFreesTheStore() throws Exception {
        var embedded = new LannerResourceAdapter();
        embedded.setHttpPort(url.substring(url.lastIndexOf(':') + 1));

        assertThatThrownBy(() -> start(embedded)).hasMessageContaining("Cannot listen on port");

        QueueManager.open(data.resolve("lanner")).close();
    }

    @ParameterizedTest
    @CsvSource({"on, , HttpPort, from 1 to", ", a.example, HttpPort, not set", "1, https://a, HttpHosts, no scheme"})
    void wrongHttpPropertyFailsTheStartByName(String port, String hosts, String property, String hint) {
        var wrong = new LannerResourceAdapter();
        wrong.setHttpPort(port);
        wrong.setHttpHosts(hosts);

        assertThatThrownBy(() -> start(wrong)).hasMessageContainingAll("property " + property + ".", hint);
        assertThat(data).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "tcp://localhost, , Url, lanner://HOST",
        "?allowedClasses=a..b, , Url, a..b",
        ", 70000, Port, from 1 to 65535",
        ", http, Port, from 1 to 65535"
    })
    void wrongAdapterPropertyFailsTheStartByName(String wrongUrl, String port, String property, String hint) {
        var wrong = new LannerResourceAdapter();
        wrong.setUrl(wrongUrl);
        wrong.setPort(port);

        assertThatThrownBy(() -> start(wrong))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContainingAll("property " + property + ".", hint);
        assertThat(data).doesNotExist();
    }

    @Test
    void wrongFactoryOrQueuePropertyFailsByName() {
        assertThatThrownBy(() -> factory("lanner://localhost:0")).hasMessageContainingAll("property Url.", "from 1 to");
        assertThatThrownBy(() -> declare(adapter, " ")).hasMessageContainingAll("property Name.", "Name=orders");
        assertThatThrownBy(() -> declare(adapter, "a+b")).hasMessageContainingAll("property Name.", "a+b");
    }

    @Test
    void unknownServerNeedsAUrl() {
        beNoServer();

        assertThatThrownBy(() -> start(new LannerResourceAdapter())).hasMessageContainingAll("Url", "lanner:embedded:");
    }

    @Test
    void declaringKeepsAnExistingQueueAndCreatesANewOneWhenTheQueueManagerComes() throws Exception {
        send(ORDERS, "order");
        declare(adapter, "orders");
        declare(adapter, "system$;deadletter");
        assertThat(drain(ORDERS)).containsExactly("order");
        assertThat(log).isEmpty();
        stopQueueManager();

        declare(adapter, "late;poison");
        startQueueManager();

        eventually(() -> assertThat(queuesAt(url)).contains("late"));
    }

    @Test
    void firstSendAfterAnOutageFindsTheDeclaredQueue() throws Exception {
        stopQueueManager();
        Queue late = declare(adapter, "late");
        startQueueManager();

        sendThrough(adapter, null, late);

        assertThat(drain(late)).containsExactly("order");
    }

    @Test
    void declaredQueueSurvivesSerialization() throws Exception {
        Queue queue = declare(adapter, "orders");
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(queue);
        }

        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(queue);
    }

    @Test
    void definitionUsesTheConfiguredQueueManagerEvenIfThatStartsLaterOrStopsSooner() throws Exception {
        adapter.stop();
        LannerResourceAdapter definition = definition(Duration.ofSeconds(20));
        var declared = new FutureTask<>(() -> declare(definition, "defined"));
        var deployer = new Thread(declared);
        deployer.start();
        eventually(() -> assertThat(deployer.getState()).isEqualTo(Thread.State.TIMED_WAITING));

        factory(null);
        start(adapter);
        Queue queue = declared.get();
        start(definition);
        adapter.stop();
        sendThrough(definition, "?timeout=5s", queue);

        assertThat(drain(queue)).containsExactly("order");
        assertThat(data).doesNotExist();
    }

    @Test
    void definitionWithNoConfiguredAdapterFailsAndOpensNoStore() throws Exception {
        adapter.stop();
        LannerResourceAdapter definition = definition(Duration.ofMillis(10));

        assertThatThrownBy(() -> declare(definition, "defined")).hasMessageContaining("configured adapter");
        assertThatThrownBy(() -> factoryOf(definition, null)).hasMessageContaining("configured adapter");
        assertThatThrownBy(() -> start(definition)).hasMessageContaining("configured adapter");
        assertThat(data).doesNotExist();
    }

    @Test
    void definitionThatWouldNotBeRecoveredFails() throws Exception {
        LannerResourceAdapter definition = definition(Duration.ZERO);
        assertThatThrownBy(() -> factoryOf(definition, null)).hasMessageContaining("recovery credentials");
        factory(null);

        factoryOf(definition, null);
        assertThatThrownBy(() -> factoryOf(definition, "lanner:memory:other"))
                .hasMessageContainingAll("property Url.", "lanner:memory:other");
    }

    @Test
    void definitionMustChooseBetweenTwoConfiguredAdapters() throws Exception {
        start(new LannerResourceAdapter());
        LannerResourceAdapter vague = definition(Duration.ZERO);
        LannerResourceAdapter precise = definition(Duration.ZERO);
        precise.setUrl(url);

        assertThatThrownBy(() -> start(vague)).hasMessageContaining("Several adapters");
        declare(precise, "defined");
        assertThat(queuesAt(url)).contains("defined");
    }

    @Test
    void linkDoesNotPinTheApplicationThatFirstUsedIt() throws Exception {
        var embedded = new LannerResourceAdapter();
        start(embedded);

        WeakReference<ClassLoader> application = asApplication(() -> {
            INHERITED.set(Thread.currentThread().getContextClassLoader());
            sendThrough(adapter, null, ORDERS);
            sendThrough(embedded, null, declare(embedded, "local"));
            return new WeakReference<>(INHERITED.get());
        });

        eventually(() -> {
            System.gc();
            assertThat(application.get()).isNull();
        });
    }

    private static LannerResourceAdapter definition(Duration patience) throws Exception {
        return asApplication(() -> new LannerResourceAdapter(patience));
    }

    private static <T> T asApplication(Callable<T> work) throws Exception {
        var task = new FutureTask<>(work);
        var thread = new Thread(task);
        thread.setContextClassLoader(new URLClassLoader(new URL[0]));
        thread.start();
        return task.get();
    }

    private static ConnectionFactory factoryOf(ResourceAdapter owner, String ownUrl) throws ResourceException {
        var factory = new LannerManagedConnectionFactory();
        factory.setResourceAdapter(owner);
        factory.setUrl(ownUrl);
        return (ConnectionFactory) factory.createConnectionFactory(new PoolOfOne());
    }

    private static void sendThrough(ResourceAdapter owner, String ownUrl, Queue queue) throws ResourceException {
        try (JMSContext context = factoryOf(owner, ownUrl).createContext()) {
            context.createProducer().send(queue, "order");
        }
    }
}
