package dev.lanner.conformance;

import static dev.lanner.conformance.Fixture.PATIENCE_MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.conformance.FaultyProxy.Flow;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two embedded queue managers and real sockets. The shop listens on no port, and reaches the office through a proxy. */
@Isolated("counts threads")
class ForwardingTest {
    private static final Queue REMOTE = Fixture.queue("orders@hq");

    @TempDir
    Path folder;

    private LannerConnectionFactory hq;
    private LannerConnectionFactory shop;
    private FaultyProxy line;
    private JMSContext office;
    private JMSContext till;
    private JMSConsumer orders;

    @BeforeEach
    void open() throws IOException {
        hq = new LannerConnectionFactory("lanner:embedded:" + folder.resolve("hq"));
        hq.join(Peering.as("hq"));
        change(hq, client -> client.admin().create(QueueName.parse("orders"), QueueSettings.DEFAULT));
        line = new FaultyProxy(URI.create(hq.listen(Endpoint.loopback(0))).getPort());
        office = hq.createContext();
        orders = office.createConsumer(Fixture.ORDERS);
        openShop();
    }

    @AfterEach
    void close() throws IOException {
        closeShop();
        office.close();
        hq.close();
        line.close();
    }

    @Test
    void aLocalTransactionArrivesOnlyIfCommittedAndIsAnsweredOnATemporaryQueue() throws JMSException {
        try (JMSContext sale = shop.createContext(JMSContext.SESSION_TRANSACTED)) {
            TemporaryQueue replies = sale.createTemporaryQueue();
            line.downAndNoticed();
            sale.createProducer().send(REMOTE, "undone");
            sale.rollback();
            sale.createProducer().setJMSReplyTo(replies).send(REMOTE, "first").send(REMOTE, "second");
            sale.commit();
            line.up();

            Message first = orders.receive(PATIENCE_MILLIS);
            assertThat(first.getBody(String.class)).isEqualTo("first");
            assertThat(next(orders)).isEqualTo("second");
            office.createProducer().setJMSCorrelationID(first.getJMSMessageID()).send(first.getJMSReplyTo(), "booked");
            Message reply = sale.createConsumer(replies).receive(PATIENCE_MILLIS);
            assertThat(reply.getBody(String.class)).isEqualTo("booked");
            assertThat(reply.getJMSCorrelationID()).isEqualTo(first.getJMSMessageID());
        }
    }

    @Test
    void anXaBranchLeavesOnlyOnceCommittedAndIsAnsweredInAnother() throws Exception {
        try (Xa seller = Xa.on(shop);
                Xa clerk = Xa.on(hq)) {
            TemporaryQueue replies = till.createTemporaryQueue();
            Xid undone = prepare(seller, "undone", replies);
            Xid kept = prepare(seller, "kept", replies);
            send("passes both");
            assertThat(next(orders)).isEqualTo("passes both");
            orders.close();
            seller.resource().rollback(undone);
            seller.resource().commit(kept, false);

            Xid booking = Xa.xid("booking");
            clerk.resource().start(booking, XAResource.TMNOFLAGS);
            Message order = clerk.receive();
            clerk.send((Queue) order.getJMSReplyTo(), "re " + Fixture.text(order));
            clerk.resource().end(booking, XAResource.TMSUCCESS);
            clerk.resource().prepare(booking);
            clerk.resource().commit(booking, false);
            assertThat(next(till.createConsumer(replies))).isEqualTo("re kept");
        }
    }

    @Test
    void aPreparedBranchLeavesWhenItIsCommittedAfterARestart() throws Exception {
        Xid xid;
        try (Xa seller = Xa.on(shop)) {
            xid = prepare(seller, "in doubt", null);
        }
        closeShop();
        openShop();
        shop.recoveryResource().commit(xid, false);
        assertThat(next(orders)).isEqualTo("in doubt");
    }

    @Test
    void aDelayedMessageWaitsItsTimeAndHoldsUpNoOther() throws JMSException {
        awaitState(LinkState.CONNECTED);
        long startNanos = System.nanoTime();
        till.createProducer().setDeliveryDelay(700).send(REMOTE, "later");
        send("now");
        assertThat(List.of(next(orders), next(orders))).containsExactly("now", "later");
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(690));
    }

    @Test
    void aMessageLargerThanTheWindowSurvivesACutAndComesBack() throws JMSException {
        byte[] body = new byte[12 * 1024 * 1024];
        new Random(1).nextBytes(body);
        awaitState(LinkState.CONNECTED);
        line.set(Flow.PASS, Flow.LOSE);
        long before = line.responseBytes();
        till.createProducer().setJMSReplyTo(Fixture.queue("replies")).send(REMOTE, body);
        await().until(() -> line.responseBytes() > before);
        line.cut();

        JMSConsumer replies = till.createConsumer(Fixture.queue("replies"));
        Message order = orders.receive(PATIENCE_MILLIS);
        office.createProducer().send(order.getJMSReplyTo(), order.getBody(byte[].class));
        assertThat(Arrays.equals(replies.receiveBody(byte[].class, PATIENCE_MILLIS), body))
                .isTrue();
        send("last");
        assertThat(next(orders)).isEqualTo("last");
    }

    @Test
    void aMessageWhoseAnswerWasLostIsNotDeliveredAgainAfterARestart() {
        awaitState(LinkState.CONNECTED);
        line.set(Flow.PASS, Flow.LOSE);
        send("one");
        assertThat(next(orders)).isEqualTo("one");
        closeShop();
        line.cut();
        openShop();
        send("two");
        assertThat(next(orders)).isEqualTo("two");
    }

    @Test
    void laterMessagesFlowPastAPurgeAndARefusal() throws JMSException {
        line.downAndNoticed();
        send("purged");
        change(shop, client -> client.admin().purge(QueueName.parse("outgoing:hq/orders")));
        till.createProducer().send(Fixture.queue("missing@hq"), "refused");
        send("after");
        line.up();
        assertThat(next(orders)).isEqualTo("after");
        Message dead = till.createConsumer(Fixture.queue("system$;deadletter"), "JMS_Lanner_Class = 32768")
                .receive(PATIENCE_MILLIS);
        assertThat(dead.getBody(String.class)).isEqualTo("refused");
    }

    @Test
    void aReadReceiptFollowsOnlyTheCommitWaitsOutARestartAndCausesNoOther() throws JMSException {
        orders.close();
        JMSConsumer receipts = till.createConsumer(Fixture.queue("receipts"));
        till.createProducer()
                .setProperty(
                        LannerProperties.ACKNOWLEDGE,
                        LannerProperties.POSITIVE_ARRIVAL | LannerProperties.POSITIVE_RECEIVE)
                .setProperty(LannerProperties.ADMIN_QUEUE, "receipts")
                .send(REMOTE, "order");
        List<Integer> classes = new ArrayList<>();
        classes.add(receipts.receive(PATIENCE_MILLIS).getIntProperty(LannerProperties.CLASS));
        closeShop();
        try (JMSContext clerk = hq.createContext(JMSContext.SESSION_TRANSACTED)) {
            JMSConsumer desk = clerk.createConsumer(Fixture.ORDERS);
            assertThat(next(desk)).isEqualTo("order");
            clerk.rollback();
            assertThat(next(desk)).isEqualTo("order");
            clerk.commit();
        }
        office.createProducer().send(Fixture.queue("receipts@shop"), "no more");
        openShop();
        receipts = till.createConsumer(Fixture.queue("receipts"));
        classes.add(receipts.receive(PATIENCE_MILLIS).getIntProperty(LannerProperties.CLASS));
        assertThat(classes).containsExactly(0x0002, 0x4000);
        assertThat(next(receipts)).isEqualTo("no more");
    }

    @Test
    void joiningAgainKeepsTheLinkAndOnlyAChangeOpensAnother() {
        awaitState(LinkState.CONNECTED);
        shop.join(Peering.as("Shop").peer("HQ", line.url()));
        send("same link");
        assertThat(next(orders)).isEqualTo("same link");
        assertThat(line.accepted()).isEqualTo(1);

        shop.join(Peering.as("shop").route("bank", "hq").peer("hq", line.url()).directory("hq"));
        send("new link");
        assertThat(next(orders)).isEqualTo("new link");
        assertThat(line.accepted()).isEqualTo(2);
    }

    @Test
    void aNewPasswordTakesEffectAndAWrongOneIsExplained() {
        change(hq, client -> client.security().addUser("shop", PasswordHash.of("a password", 1), true));
        shop.join(Peering.as("shop").peer("hq", line.url(), "a mistake"));
        send("waits");
        await().untilAsserted(() ->
                assertThat(link().lastError()).containsIgnoringCase("password").doesNotContain("mistake"));
        shop.join(Peering.as("shop").peer("hq", line.url(), "a password"));
        assertThat(next(orders)).isEqualTo("waits");
    }

    @Test
    void aShopWithNoUsersReachesATlsPortAndADeadPeerHoldsNothingUp() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            shop.join(Peering.as("shop")
                    .peer("depot", "lanner://127.0.0.1:" + silent.getLocalPort())
                    .peer("hq", hq.listen(Endpoint.loopback(0).withTls())));
            till.createProducer().send(Fixture.queue("stock@depot"), "waits");
            send("sealed");
            assertThat(next(orders)).isEqualTo("sealed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lanner", "lanners"})
    void closingEndsTheThreadsOfLinksAndOfCallsThatAreNotAnswered(String scheme) throws IOException {
        awaitState(LinkState.CONNECTED);
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            shop.join(Peering.as("shop").peer("depot", scheme + "://127.0.0.1:" + silent.getLocalPort()));
            try (Socket call = silent.accept()) {
                assertThat(call.getInputStream().read()).isNotNegative();
                assertThat(peerThreads()).hasSize(3);
                closeShop();
                assertThat(peerThreads()).isEmpty();
            }
        }
    }

    @Test
    void aBadPeeringIsRefusedWithItsCause() {
        assertThatThrownBy(() -> Peering.as("shop").peer("hq", "lanner:memory:x"))
                .hasMessageContaining("lanners://");
        assertThatThrownBy(() -> Peering.as("shop").directory("hq")).hasMessageContaining("'hq'");
        assertThatThrownBy(() -> Peering.as("shop").route("a", "b").route("A", "c"))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> shop.join(Peering.as("a shop")))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("cannot name");
        try (var remote = new LannerConnectionFactory(line.url())) {
            assertThatThrownBy(() -> remote.join(Peering.as("shop"))).hasMessageContaining("in this JVM");
        }
    }

    private void openShop() {
        shop = new LannerConnectionFactory("lanner:embedded:" + folder.resolve("shop") + "?createQueues=true");
        shop.join(Peering.as("shop").peer("hq", line.url()));
        till = shop.createContext();
    }

    private void closeShop() {
        till.close();
        shop.close();
    }

    private void send(String text) {
        till.createProducer().send(REMOTE, text);
    }

    private LinkStatus link() {
        return ask(shop, client -> client.peers().list().get(0).link());
    }

    private void awaitState(LinkState state) {
        await().pollInterval(Duration.ofMillis(10)).until(() -> link().state() == state);
    }

    private static Xid prepare(Xa seller, String text, Queue replies) throws Exception {
        Xid xid = Xa.xid(text);
        seller.resource().start(xid, XAResource.TMNOFLAGS);
        Message order = seller.session().createTextMessage(text);
        order.setJMSReplyTo(replies);
        seller.session().createProducer(REMOTE).send(order);
        seller.resource().end(xid, XAResource.TMSUCCESS);
        assertThat(seller.resource().prepare(xid)).isEqualTo(XAResource.XA_OK);
        return xid;
    }

    private static String next(JMSConsumer consumer) {
        return consumer.receiveBody(String.class, PATIENCE_MILLIS);
    }

    private static List<String> peerThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("lanner-peer-"))
                .toList();
    }

    private static void change(LannerConnectionFactory manager, Consumer<Client> change) {
        ask(manager, client -> {
            change.accept(client);
            return true;
        });
    }

    private static <T> T ask(LannerConnectionFactory manager, Function<Client, T> question) {
        try (var connector = new Connector(LannerUrl.parse(manager.getUrl()));
                Client client = connector.connect()) {
            return question.apply(client);
        }
    }
}
