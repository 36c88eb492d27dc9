package dev.lanner.faults.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** One server takes it all, so that whatever one test leaks counts against the next. */
@EnabledIfSystemProperty(named = "overload", matches = "true")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class OverloadIT {
    private static final int MILLION = 1_000_000;
    private static final int BATCH = 80;
    private static final int LARGE = 200_000;
    private static final int LARGEST = 32 * 1024 * 1024;

    private static SmallServer server;
    private static LannerConnectionFactory factory;
    private Bystander bystander;
    private Crowd crowd;
    private BareClient operator;

    private record Branch(int getFormatId, byte[] getGlobalTransactionId, byte[] getBranchQualifier) implements Xid {
        Branch(int number) {
            this(1, new byte[] {(byte) number}, new byte[1]);
        }
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = new SmallServer(folder);
        factory = server.factory();
    }

    @AfterAll
    static void stop() {
        factory.close();
        server.close();
    }

    @BeforeEach
    void gather(TestInfo test) throws Exception {
        System.out.println(test.getDisplayName());
        bystander = new Bystander(factory);
        crowd = new Crowd(server.port());
        operator = crowd.connect(1).get(0);
    }

    @AfterEach
    void nothingFailedAndMemoryComesBack() throws Exception {
        crowd.close();
        try {
            bystander.finish();
        } finally {
            server.assertNeverFailed();
        }
        server.awaitMemoryBack();
    }

    @Test
    void fiveThousandConnectionsUseTenThousandQueues() throws Exception {
        List<BareClient> clients = crowd.connect(5_000);
        for (int n = 0; n < 10_000; n++) {
            clients.get(n / 2).send("q" + n, true, 200, 0);
        }
        for (int n = 0; n < clients.size(); n++) {
            clients.get(n).subscribe(1, "q" + n);
            clients.get(n).demand(1, true);
        }
        for (BareClient client : clients) {
            assertThat(client.nextDelivery().bytes()).isGreaterThan(200);
        }
        server.report("All connected");

        for (BareClient client : clients) {
            client.tell(new SessionOperation.Goodbye());
        }
        assertEachHas(10_000, 1);
    }

    @Test
    void consumersNeverReceiveAndThenNeverAcknowledge() throws Exception {
        int queues = 1_500;
        BareClient stuck = crowd.connect(1).get(0);
        try (JMSContext idle = factory.createContext()) {
            for (int n = 0; n < queues; n++) {
                idle.createConsumer(idle.createQueue("q" + n));
            }
            for (int n = 0; n < queues; n++) {
                operator.send("q" + n, n % 2 == 0, LARGE, 0);
            }
            for (int n = 0; n < queues; n++) {
                operator.awaitDone();
            }
            server.report("Never received");
            for (int n = 0; n < queues; n++) {
                stuck.subscribe(n, "q" + n);
                stuck.demand(n, true);
            }
            for (int n = 0; n < queues; n++) {
                stuck.nextDelivery();
            }
            server.report("Never acknowledged");
        }
        stuck.close();
        assertEachHas(queues, 1);
    }

    @Test
    void socketsWithDeliveriesOnTheWayAreNeverRead() throws Exception {
        fill("q0", 1_500, LARGE);
        fill("q1", 150_000, 1_000);
        for (BareClient client : crowd.connect(100)) {
            for (int consumer = 0; consumer < 4; consumer++) {
                client.subscribe(consumer, "q" + consumer % 2);
            }
            for (int consumer = 0; consumer < 4; consumer++) {
                client.demand(consumer, true);
            }
        }
        server.report("Never read");

        assertThat(drain("q0", 1_500) + drain("q1", 150_000)).isEqualTo(151_500);
        assertEachHas(2, 0);
    }

    @Test
    void socketsWithPartsAndPagesOnTheWayAreNeverRead() throws Exception {
        operator.send("q0", true, 1_000, 127);
        operator.awaitDone();
        fill("q1", 20, LARGE);
        List<BareClient> clients = crowd.connect(120);
        for (BareClient client : clients) {
            client.tell(new MessageOperation.Browse("q0", "", 0, MessageOperation.Way.PAGE, 0, true));
        }
        for (BareClient client : clients) {
            QueuedMessage message = client.nextPage().get(0);
            for (int part = 1; part < 48; part++) {
                client.tell(new MessageOperation.FetchPart(message.ref(), part));
            }
            for (int page = 0; page < 16; page++) {
                client.tell(new MessageOperation.Browse("q1", "", 0, MessageOperation.Way.PAGE, 0, true));
            }
        }
        server.report("Never read");

        assertThat(drain("q0", 1) + drain("q1", 20)).isEqualTo(21);
        assertEachHas(2, 0);
    }

    @Test
    void transactionOfAMillionSendsIsRefusedWhole() throws Exception {
        try (JMSContext local = factory.createContext(JMSContext.SESSION_TRANSACTED);
                XAJMSContext xa = factory.createXAContext()) {
            assertThatThrownBy(() -> {
                        send(local, "q0", MILLION, 100);
                        local.commit();
                    })
                    .hasMessageContainingAll("rolled back", "100000", "Commit more often");
            local.rollback();

            var branch = new Branch(1);
            xa.getXAResource().start(branch, XAResource.TMNOFLAGS);
            assertThatThrownBy(() -> {
                        send(xa, "q0", MILLION, 100);
                        xa.getXAResource().end(branch, XAResource.TMSUCCESS);
                        xa.getXAResource().prepare(branch);
                    })
                    .isInstanceOf(XAException.class)
                    .hasMessageContainingAll("rolled back", "50000", "Commit more often");
        }
        assertEachHas(1, 0);
    }

    @Test
    void transactionOfAMillionReceivesIsStoppedAndCommitsWhatItHas() throws Exception {
        fill("q0", MILLION, 20);
        try (JMSContext local = factory.createContext(JMSContext.SESSION_TRANSACTED);
                XAJMSContext xa = factory.createXAContext()) {
            assertThat(receiveUntilRefused(local, "q0")).isEqualTo(100_000);
            local.commit();
            assertThat(operator.depths()).containsEntry("q0", 900_000L);

            var branch = new Branch(2);
            xa.getXAResource().start(branch, XAResource.TMNOFLAGS);
            assertThat(receiveUntilRefused(xa, "q0")).isEqualTo(50_000);
            xa.getXAResource().end(branch, XAResource.TMSUCCESS);
            xa.getXAResource().prepare(branch);
            xa.getXAResource().commit(branch, false);
        }

        var committed = new AtomicInteger(150_000);
        var allFull = new CyclicBarrier(8);
        Crowd.atOnce(8, index -> {
            try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
                committed.addAndGet(receiveUntilRefused(context, "q0"));
                if (allFull.await() == 0) {
                    server.report("Eight full transactions");
                }
                allFull.await();
                context.commit();
            }
        });
        assertEachHas(1, MILLION - committed.get());
    }

    @Test
    void manySendAndReceiveTheLargestMessageAtOnce() throws Exception {
        byte[] body = new byte[LARGEST];
        new Random(1).nextBytes(body);
        Crowd.atOnce(24, index -> {
            try (JMSContext context = factory.createContext()) {
                context.createProducer()
                        .setDeliveryMode(index % 2 == 0 ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT)
                        .send(context.createQueue("q0"), body);
            }
        });
        server.report("All sent");
        Crowd.atOnce(24, index -> {
            try (JMSContext context = factory.createContext()) {
                byte[] received =
                        context.createConsumer(context.createQueue("q0")).receiveBody(byte[].class, 120_000);
                assertThat(Arrays.equals(received, body)).isTrue();
            }
        });
        assertEachHas(1, 0);
    }

    @Test
    void aThousandSendLargeMessagesAtOnceWhileOthersStopHalfway() throws Exception {
        for (BareClient client : crowd.connect(150)) {
            client.stopInTheMiddleOfAPart();
        }
        List<BareClient> senders = crowd.connect(1_000);
        Crowd.atOnce(senders.size(), n -> {
            senders.get(n).send("q" + n, n % 2 == 0, LARGE, n % 4 / 2);
            senders.get(n).awaitDone();
        });
        server.report("All sent");
        assertEachHas(senders.size(), 1);
    }

    @Test
    void oneClientOpensTooManyOfEachThing() throws Exception {
        BareClient greedy = crowd.connect(1).get(0);
        untilRefused("sessions", greedy, n -> greedy.inSession(n + 1).ask(new SessionOperation.Sync()));
        untilRefused(
                "consumers",
                greedy,
                n -> greedy.inSession(1 + n % 100)
                        .ask(new ConsumerOperation.Subscribe(n, "q0", "", true, Access.SHARED, null)));
        greedy.inSession(0).call(new SessionOperation.Goodbye());

        BareClient coordinator = crowd.connect(1).get(0);
        var started = new AtomicInteger();
        assertThatThrownBy(() -> {
                    for (; started.get() < MILLION; started.incrementAndGet()) {
                        coordinator.tell(step(BranchStep.START, started.get()));
                        coordinator.tell(step(BranchStep.END, started.get()));
                        if (started.get() % BATCH == 0) {
                            coordinator.call(new SessionOperation.Sync());
                        }
                    }
                })
                .hasMessageContainingAll("not started", "-Xmx");
        server.report("About " + started + " open branches");
        for (int n = 0; n <= started.get(); n++) {
            coordinator.tell(step(BranchStep.ROLLBACK, n));
        }

        untilRefused(
                "temporary queues",
                greedy,
                n -> greedy.ask(new QueueOperation.CreateQueue(
                        QueueName.temporary(greedy.id(), n + 1).toString(),
                        QueueSettings.DEFAULT,
                        QueueProperties.DEFAULT)));
        untilRefused("queues", operator, n -> operator.ask(new SessionOperation.Open("q" + n, Use.SEND)));
        greedy.call(new SessionOperation.Goodbye());
        assertEachHas(10_000, 0);
    }

    @Test
    void severalOverloadsComeTogether() throws Exception {
        for (int n = 0; n < 1_500; n++) {
            operator.subscribe(n, "q" + n);
        }
        for (BareClient client : crowd.connect(3_000)) {
            client.subscribe(1, "q0");
        }
        fill("big", 600, LARGE);
        for (BareClient client : crowd.connect(60)) {
            client.subscribe(1, "big");
            client.subscribe(2, "big");
            client.demand(1, true);
            client.demand(2, true);
        }
        List<BareClient> senders = crowd.connect(500);
        var committed = new AtomicInteger();
        Crowd.atOnce(senders.size() + 6, n -> {
            if (n < senders.size()) {
                senders.get(n).send("q" + n, false, LARGE, 0);
                senders.get(n).send("q" + (senders.size() + n), true, LARGE, 0);
                senders.get(n).awaitDone();
                senders.get(n).awaitDone();
                return;
            }
            try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
                send(context, "batches", 90_000, 100);
                context.commit();
                committed.addAndGet(90_000);
            } catch (JMSRuntimeException refusal) {
                assertThat(refusal).hasMessageContaining("-Xmx");
            }
        });
        server.report("Together, with " + committed + " messages committed");

        assertThat(operator.depths())
                .containsEntry("batches", committed.longValue())
                .containsEntry("big", 600L);
        assertEachHas(1_000, 1);
    }

    /** Checks the queues q0, q1 and so on. Then it deletes all that the test has made. */
    private void assertEachHas(int queues, long messages) throws IOException {
        Map<String, Long> depths = operator.depths();
        for (int n = 0; n < queues; n++) {
            assertThat(depths.get("q" + n)).as("q%d", n).isEqualTo(messages);
        }
        for (String queue : depths.keySet()) {
            if (queue.matches("q\\d+|big|batches")) {
                operator.tell(new QueueOperation.DeleteQueue(queue));
            }
        }
        operator.call(new SessionOperation.Sync());
    }

    /** Asks in batches, and returns how many were granted. */
    private static int untilRefused(String things, BareClient client, Crowd.Task ask) throws Exception {
        int granted = 0;
        LannerException refusal = null;
        for (int asked = 0; refusal == null && asked < MILLION; asked += BATCH) {
            for (int n = asked; n < asked + BATCH; n++) {
                ask.run(n);
            }
            for (int n = 0; n < BATCH; n++) {
                try {
                    client.awaitDone();
                    granted++;
                } catch (LannerException e) {
                    refusal = e;
                }
            }
        }
        server.report(granted + " " + things);
        assertThat(refusal).hasMessageFindingMatch("(Close|Delete).* (some|those)");
        return granted;
    }

    private static int receiveUntilRefused(JMSContext context, String queue) {
        var received = new AtomicInteger();
        JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
        assertThatThrownBy(() -> {
                    while (received.get() < MILLION && consumer.receive(60_000) != null) {
                        received.incrementAndGet();
                    }
                })
                .hasMessageContainingAll("Nothing is lost", "commit or acknowledge");
        return received.get();
    }

    private static BranchOperation step(BranchStep step, int branch) {
        return new BranchOperation.StepBranch(step, BranchId.parse("1:%08x:01".formatted(branch)), 600);
    }

    private static void fill(String queue, int messages, int bytes) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (int left = messages; left > 0; left -= 1_000) {
                send(context, queue, Math.min(left, 1_000), bytes);
                context.commit();
            }
        }
    }

    private static void send(JMSContext context, String name, int messages, int bytes) {
        Queue queue = context.createQueue(name);
        JMSProducer producer = context.createProducer();
        byte[] body = new byte[bytes];
        for (int n = 0; n < messages; n++) {
            producer.send(queue, body);
        }
    }

    /** Returns how many came, of those that are expected. */
    private static int drain(String queue, int expected) {
        try (JMSContext context = factory.createContext(JMSContext.DUPS_OK_ACKNOWLEDGE)) {
            JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
            int received = 0;
            while (received < expected && consumer.receive(60_000) != null) {
                received++;
            }
            return received;
        }
    }
}
