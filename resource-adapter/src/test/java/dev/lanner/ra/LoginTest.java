package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.ra.inbound.LannerActivationSpec;
import dev.lanner.ra.outbound.LannerManagedConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Topic;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.security.PasswordCredential;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.security.auth.Subject;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest extends InServer {
    private static final String WAITING = "is waiting, and will start by itself";

    @AfterEach
    void noPasswordWasLogged() {
        assertThat(log).noneMatch(line -> line.contains(PASSWORD));
    }

    @Test
    void eachBorrowerSendsAsItself() throws Exception {
        addUsers("shop", "till", "ann", "container");
        restartAdapterAs("shop");
        LannerManagedConnectionFactory till = managedFactory(null);
        till.setUserName("till");
        till.setPassword(PASSWORD);

        sendAs(unpooled(managedFactory(null)), null);
        sendAs(unpooled(till), null);
        sendAs(unpooled(till), "ann");
        sendAs(signedOn(till, "container", PASSWORD), "ann");
        sendAs(signedOn(till, "till", PASSWORD), "ann");
        sendAs(signedOn(managedFactory(null), "", ""), "ann");
        sendAs(unpooled(managedFactory(null)), null);

        assertThat(senders()).containsExactly("shop", "till", "ann", "container", "ann", "ann", "shop");
    }

    @Test
    void wrongPasswordGetsNothingFromTheLinkOfTheRightOne() throws Exception {
        addUsers("ann");
        LannerManagedConnectionFactory managed = managedFactory(null);
        ConnectionFactory factory = unpooled(managed);
        try (Connection right = factory.createConnection("ann", PASSWORD)) {
            assertThatThrownBy(() -> factory.createConnection("ann", "a guess"))
                    .isInstanceOf(JMSSecurityException.class)
                    .hasFieldOrPropertyWithValue("errorCode", "LOGIN_REFUSED")
                    .hasMessageNotContaining("a guess");
            assertThatThrownBy(() -> factory.createContext("ann", "x".repeat(2_000)))
                    .isInstanceOf(JMSSecurityRuntimeException.class);
            assertThatThrownBy(factory::createContext).isInstanceOf(JMSSecurityRuntimeException.class);
            assertThatThrownBy(() -> managed.createManagedConnection(subject(managed, "ann", "a guess"), null))
                    .isInstanceOf(jakarta.resource.spi.SecurityException.class);
        }
        awaitLogged("cannot be recovered", "password is wrong");
    }

    @Test
    void pooledConnectionEndsWithItsUser() throws Exception {
        addUsers("ann");
        ConnectionFactory factory = factory(null);
        try (JMSContext context = factory.createContext("ann", PASSWORD)) {
            change(SecurityChange.How.DENY, "ann", Right.SEND, "orders");
            assertThatThrownBy(() -> context.createProducer().send(ORDERS, "denied"))
                    .isInstanceOf(JMSSecurityRuntimeException.class);
        }
        assertThat(pool.events).extracting(ConnectionEvent::getId).containsExactly(ConnectionEvent.CONNECTION_CLOSED);

        secure(security -> security.setPassword("ann", hash("another one")));

        eventually(() -> assertThatThrownBy(
                        () -> factory.createConnection("ann", PASSWORD).close())
                .isInstanceOf(JMSSecurityException.class));
        assertThat(managedFactory(null)
                        .getInvalidConnections(Set.of(pool.connection))
                        .size())
                .isOne();
    }

    @Test
    void linksThatNobodyUsesDoNotPileUpOrKeepTryingOldPasswords() throws Exception {
        String[] users =
                IntStream.range(0, 12).mapToObj(number -> "user" + number).toArray(String[]::new);
        addUsers(users);
        eventually(() -> assertThat(links()).isZero());
        ConnectionFactory factory = unpooled(managedFactory(null));

        for (String user : users) {
            factory.createConnection(user, PASSWORD).close();
        }
        eventually(() -> assertThat(links()).isEqualTo(8));

        secure(security -> security.setPassword("user11", hash("another one")));
        eventually(() -> assertThat(links()).isEqualTo(7));
    }

    @Test
    void adaptersPasswordGoesToNoOtherQueueManager() throws Exception {
        addUsers("shop");
        restartAdapter(next -> {
            next.setUrl("lanner:memory:own");
            next.setUserName("shop");
            next.setPassword(PASSWORD);
        });

        assertThatThrownBy(factory(url)::createConnection).hasMessageContaining("give a user name");
    }

    @Test
    void embeddedLoginFromBeforeTheFirstUserIsCheckedThen() throws Exception {
        url = "lanner:memory:" + UUID.randomUUID() + "?createQueues=true";
        restartAdapter(next -> {});
        try (JMSContext owner = unpooled(managedFactory(null)).createContext();
                JMSContext early = unpooled(managedFactory(null)).createContext("ann", "a guess")) {
            early.createProducer().send(ORDERS, "unchecked");

            addUsers("ann");

            assertThatThrownBy(() -> early.createProducer().send(ORDERS, "checked"))
                    .isInstanceOf(JMSSecurityRuntimeException.class);
            owner.createProducer().send(ORDERS, "owner");
        }
        assertThat(drain(ORDERS)).containsExactly("unchecked", "owner");
    }

    @Test
    void beanHasItsOwnLoginOrItsFactorys() throws Exception {
        addUsers("ann", "till");
        LannerManagedConnectionFactory till = managedFactory(null);
        till.setUserName("till");
        till.setPassword(PASSWORD);
        Names.bind(Map.of("jms/till", unpooled(till)));
        change(SecurityChange.How.DENY, "till", Right.RECEIVE, "orders");
        var bean = new Bean(true, message -> {});

        activate(bean, spec -> {
            spec.setConnectionFactoryLookup("jms/till");
            spec.setUserName("ann");
            spec.setPassword(PASSWORD);
        });
        activate(bean, spec -> {
            spec.setConnectionFactoryLookup("jms/till");
            spec.setDestination("replies");
        });
        send(ORDERS, "order");
        send(REPLIES, "reply");

        eventually(() -> assertThat(bean.seen).containsExactlyInAnyOrder("order#1", "reply#1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "topic:prices"})
    void beanWaitsVisiblyForARightAndForAPassword(String destination) throws Exception {
        Destination target = destination.equals("orders") ? ORDERS : (Topic) () -> "prices";
        admin(admin -> {
            admin.create(QueueName.topic("prices"), QueueSettings.DEFAULT);
            return true;
        });
        addUsers("shop");
        Path file = Files.writeString(folder.resolve("password"), PASSWORD + "\n");
        restartAdapter(next -> {
            next.setUserName("shop");
            next.setPasswordFile(file.toString());
        });
        var bean = new Bean(true, message -> {});
        activate(bean, spec -> {
            spec.setDestination(destination);
            spec.setSubscriptionName("audit");
        });
        eventually(() -> assertThat(bean.live).hasValue(1));

        change(SecurityChange.How.DENY, "shop", Right.RECEIVE, destination);
        awaitLogged(WAITING, "'shop' does not have the right 'receive'");
        assertThat(log).noneMatch(line -> line.contains("is ready"));
        change(SecurityChange.How.ALLOW, "shop", Right.RECEIVE, destination);
        awaitLogged("is ready for messages");
        send(target, "first");
        eventually(() -> assertThat(bean.seen).containsExactly("first#1"));
        eventually(() -> assertThat(admin(Admin::list)).allMatch(queue -> queue.messages() == 0));

        secure(security -> security.setPassword("shop", hash("another one")));
        awaitLogged(WAITING, "The login was refused");
        send(target, "second");
        Files.writeString(file, "another one");

        eventually(() -> assertThat(bean.seen).hasSize(2).last().asString().startsWith("second"));
    }

    @Test
    void beanWhoseFirstLoginIsRefusedDeploysAndStartsLater() throws Exception {
        addUsers("shop");
        secure(security -> security.setPassword("shop", hash("another one")));
        restartAdapterAs("shop");
        var bean = new Bean(true, message -> {});
        activate(bean);
        send(ORDERS, "order");
        awaitLogged(WAITING, "The login was refused");

        secure(security -> security.setPassword("shop", hash(PASSWORD)));

        eventually(() -> assertThat(bean.seen).containsExactly("order#1"));
    }

    @Test
    void declaringNeedsTheRightToCreateOnlyWhatIsMissing() throws Exception {
        addUsers("shop");
        restartAdapterAs("shop");
        declare(adapter, "orders");
        assertThat(log).isEmpty();

        declare(adapter, "late");
        awaitLogged("Waiting to create the queue 'late'", "the right 'create'");
        change(SecurityChange.How.ALLOW, "shop", Right.CREATE, "l*");

        eventually(() -> assertThat(queuesAt(url)).contains("late"));
    }

    @Test
    void scanThatWouldMissAnotherUsersBranchFailsUntilItHasTheRight() throws Exception {
        addUsers("shop", "ann");
        restartAdapterAs("shop");
        Xid branch = leaveInDoubt("ann");
        LannerManagedConnectionFactory managed = managedFactory(null);
        XAResource asWildFly = managed.createManagedConnection(subject(managed, "(own)", "unused"), null)
                .getXAResource();
        XAResource forBeans = adapter.getXAResources(new ActivationSpec[] {new LannerActivationSpec()})[0];

        for (XAResource resource : List.of(asWildFly, forBeans)) {
            assertThatThrownBy(() -> resource.recover(XAResource.TMSTARTRSCAN))
                    .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);
        }
        awaitLogged("cannot be recovered", "'shop' does not have the right 'recover' on 'system$'");
        change(SecurityChange.How.ALLOW, "shop", Right.RECOVER, Grant.MACHINE);

        assertThat(forBeans.recover(XAResource.TMSTARTRSCAN)).containsExactly(branch);
        assertCommits(asWildFly, branch);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "till"})
    void eitherTheAdaptersLoginOrTheServersRecoveryLoginWillDo(String recoverer) throws Exception {
        addUsers("shop", "till", "ann");
        change(SecurityChange.How.ALLOW, recoverer, Right.RECOVER, Grant.MACHINE);
        restartAdapterAs("shop");
        Xid branch = leaveInDoubt("ann");
        LannerManagedConnectionFactory managed = managedFactory(null);

        assertCommits(
                managed.createManagedConnection(subject(managed, "till", PASSWORD), null)
                        .getXAResource(),
                branch);
    }

    @Test
    void embeddedQueueManagerIsRecoveredAsItsOwner() throws Exception {
        url = "lanner:memory:" + UUID.randomUUID();
        restartAdapterAs("shop");
        declare(adapter, "orders");
        addUsers("shop", "ann");
        Xid branch = leaveInDoubt("ann");

        assertCommits(managedFactory(null).createManagedConnection(null, null).getXAResource(), branch);
    }

    @Test
    void embeddedListenerAndRemoteUrlHaveTlsWhichOptionsAloneKeep() throws Exception {
        String port = String.valueOf(freePort());
        restartAdapter(next -> {
            next.setUrl("lanner:embedded:" + folder.resolve("embedded"));
            next.setPort(port);
            next.setTls("true");
        });
        declare(adapter, "orders");
        url = log.get(0).replace("Lanner is ready at ", "");
        assertThat(url).startsWith("lanners://localhost:" + port + "?pin=");
        addUsers("shop");
        adapter = new LannerResourceAdapter(); // The first goes on, as another server.
        restartAdapterAs("shop");

        sendAs(unpooled(managedFactory("?timeout=5s")), null);

        assertThat(senders()).containsExactly("shop");
        assertThatThrownBy(unpooled(managedFactory("?pin=" + "0".repeat(64)))::createConnection)
                .hasFieldOrPropertyWithValue("errorCode", "TLS_FAILED");
    }

    @Test
    void embeddedQueueManagerLogsInAtItsPeerAndForwards() throws Exception {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client hq = connector.connect()) {
            hq.peers().setName("hq");
        }
        addUsers("shop");
        Path passwords = Files.createDirectory(folder.resolve("passwords"));
        Files.writeString(passwords.resolve("hq"), PASSWORD + "\n");
        restartAdapter(next -> {
            next.setUrl("lanner:memory:" + UUID.randomUUID());
            next.setName("shop");
            next.setPeers("bank=hq, hq=" + url + ",localhost:" + URI.create(url).getPort() + ",depot=hq");
            next.setPeerPasswords(passwords.toString());
            next.setDirectory("hq");
        });

        try (JMSContext context = unpooled(managedFactory(null)).createContext()) {
            context.createProducer().send(context.createQueue("orders@hq"), "forwarded");
        }

        outside(context -> assertThat(context.createConsumer(ORDERS).receiveBody(String.class, 20_000))
                .isEqualTo("forwarded"));
    }

    @ParameterizedTest
    @CsvSource({
        "Password=secret, property UserName.",
        "PasswordFile=absent, property UserName.",
        "UserName=shop PasswordFile=absent, No password could be read from absent",
        "UserName=shop Password=secret PasswordFile=absent, property PasswordFile.",
        "Tls=true, property Port.",
        "Port=FREE Tls=yes, false or true",
        "Port=FREE Key=key.pem, property Certificate.",
        "Port=FREE Certificate=absent.pem, absent.pem",
        "Port=FREE ClientCa=absent.pem, absent.pem",
        "Peers=hq=lanner://localhost, property Name.",
        "Name=shop Peers=lanner://localhost?pin=secret, NAME=URL",
        "Name=shop Peers=hq=lanner:memory:hq, property Peers.",
        "Name=shop PeerPasswords=absent, property PeerPasswords.",
        "Name=shop Directory=hq, property Directory."
    })
    void wrongLoginOrListenerFailsTheStart(String properties, String hint) throws Exception {
        var wrong = new LannerResourceAdapter();
        wrong.setUrl("lanner:memory:" + UUID.randomUUID());
        for (String property :
                properties.replace("FREE", String.valueOf(freePort())).split(" ", -1)) {
            String[] pair = property.split("=", 2);
            LannerResourceAdapter.class.getMethod("set" + pair[0], String.class).invoke(wrong, pair[1]);
        }

        assertThatThrownBy(() -> start(wrong))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContaining(hint)
                .hasMessageNotContaining("secret");
    }

    private Xid leaveInDoubt(String user) throws Exception {
        Transaction transaction = Transaction.begin();
        sendAs(factory(null), user);
        transaction.prepare();
        pool.connection.destroy();
        return List.copyOf(transaction.branches.values()).get(0);
    }

    private void assertCommits(XAResource recovery, Xid branch) throws XAException {
        assertThat(recovery.recover(XAResource.TMSTARTRSCAN)).containsExactly(branch);
        recovery.commit(branch, false);
        assertThat(senders()).containsExactly("ann");
    }

    private List<String> senders() {
        List<String> users = new ArrayList<>();
        outside(context -> {
            JMSConsumer consumer = context.createConsumer(ORDERS);
            for (Message message; (message = consumer.receiveNoWait()) != null; ) {
                try {
                    users.add(message.getStringProperty("JMSXUserID"));
                } catch (JMSException failure) {
                    throw new AssertionError(failure);
                }
            }
        });
        return users;
    }

    private static void sendAs(ConnectionFactory factory, String user) {
        try (JMSContext context = factory.createContext(user, PASSWORD)) {
            context.createProducer().send(ORDERS, "order");
        }
    }

    private static ConnectionFactory unpooled(LannerManagedConnectionFactory factory) throws ResourceException {
        return (ConnectionFactory) factory.createConnectionFactory();
    }

    private static ConnectionFactory signedOn(LannerManagedConnectionFactory factory, String user, String password)
            throws ResourceException {
        Subject subject = subject(factory, user, password);
        return (ConnectionFactory) factory.createConnectionFactory((asked, request) ->
                asked.createManagedConnection(subject, request).getConnection(subject, request));
    }

    private static Subject subject(LannerManagedConnectionFactory factory, String user, String password) {
        var credential = new PasswordCredential(user, password.toCharArray());
        credential.setManagedConnectionFactory(factory);
        return new Subject(true, Set.of(), Set.of(), Set.of(credential));
    }

    /** Each link has one such thread. */
    private static long links() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().contains("keeper"))
                .count();
    }
}
