package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.faults.BadLine.Way;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two servers with logins and TLS, and a bad line between them. {@code -Dlanner.forwarding.rounds=N} runs it longer. */
class ForwardingIT {
    private static final int ROUNDS = Integer.getInteger("lanner.forwarding.rounds", 1);
    private static final String PASSWORD = "a password";
    private static final Map<String, String> QUICK_START = Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    private static final int OUTSTANDING_MAX = 150;

    /** More than can be on the way, so that each fault meets a link that has recovered from the last. */
    private static final int ARRIVALS_BETWEEN_FAULTS = OUTSTANDING_MAX + 10;

    private enum Fault {
        CUT,
        DELAY,
        STALL,
        LOSE_MESSAGES,
        LOSE_ANSWERS,
        KILL_SHOP,
        KILL_HQ
    }

    private record Count(int lost, int doubled, int reordered) {}

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS) // Each wait has its own bound.
    void everyMessageArrivesOnceAndInOrderAcrossCutsStallsDelaysAndKills(@TempDir Path folder) throws Exception {
        try (var hq = new ServerProcess(Files.createDirectory(folder.resolve("hq")), QUICK_START, "--tls");
                var shop = new ServerProcess(Files.createDirectory(folder.resolve("shop")), QUICK_START, "--tls");
                var line = new BadLine(hq.port())) {
            setUp(hq, "hq", PeerSettings.at("shop", ""), "orders", "ledger");
            String url = hq.url().replace(":" + hq.port(), ":" + line.port());
            setUp(shop, "shop", PeerSettings.at("hq", url), "prices");
            try (var orders = new Flow(shop, "orders", "hq", hq, 1);
                    var ledger = new Flow(shop, "ledger", "hq", hq, 10);
                    var prices = new Flow(hq, "prices", "shop", shop, 1)) {
                List<Flow> flows = List.of(orders, ledger, prices);
                flows.forEach(Flow::awaitProgress);
                for (int round = 0; round < ROUNDS; round++) {
                    var faults = new ArrayList<>(List.of(Fault.values()));
                    Collections.shuffle(faults, new Random(round));
                    for (Fault fault : faults) {
                        inflict(fault, line, fault == Fault.KILL_HQ ? hq : shop, flows);
                        flows.forEach(Flow::awaitProgress);
                    }
                }
                for (Flow flow : flows) {
                    assertThat(flow.finish()).as(flow.address).isEqualTo(new Count(0, 0, 0));
                }
            }
        }
    }

    @Test
    void aPeersHostIsLookedUpAgainAtEachAttempt(@TempDir Path folder) throws Exception {
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n");
        Path noCache = Files.writeString(folder.resolve("security"), "networkaddress.cache.negative.ttl=0\n");
        String options = "-Djdk.net.hosts.file=%s -Djava.security.properties=%s".formatted(hosts, noCache);
        try (var hq = LannerConnectionFactory.inMemory();
                var shop = new ServerProcess(folder, Map.of("JAVA_TOOL_OPTIONS", options), "--name", "shop");
                var connector = new Connector(LannerUrl.parse(shop.url()));
                Client client = connector.connect()) {
            hq.join(Peering.as("hq"));
            String url = hq.listen(Endpoint.loopback(0)).replace("localhost", "hq.test");
            client.peers().set(PeerSettings.at("hq", url), Login.NONE);
            Supplier<LinkStatus> link = () -> client.peers().list().get(0).link();
            awaitTrue("an error", () -> link.get().lastError().contains("the host is unknown"));
            Files.writeString(hosts, "127.0.0.1 localhost hq.test\n");
            awaitTrue("a link", () -> link.get().state() == LinkState.CONNECTED);
        }
    }

    private static void inflict(Fault fault, BadLine line, ServerProcess victim, List<Flow> flows) throws Exception {
        switch (fault) {
            case CUT -> line.cut();
            case DELAY -> {
                line.delay(20);
                flows.forEach(Flow::awaitProgress);
                line.delay(0);
            }
            case STALL, LOSE_MESSAGES, LOSE_ANSWERS -> {
                line.stall(fault == Fault.LOSE_ANSWERS ? Way.TO_CALLER : Way.TO_CALLED);
                await().pollDelay(Duration.ofMillis(200)).until(line::holdsBytes);
                if (fault != Fault.STALL) {
                    line.cut();
                }
                line.stall(Way.NEITHER);
            }
            case KILL_SHOP, KILL_HQ -> {
                victim.kill();
                victim.start();
            }
        }
    }

    /** The peer is no administrator, and may only send to these queues. */
    private static void setUp(ServerProcess server, String name, PeerSettings settings, String... queues) {
        String peer = settings.name();
        try (var connector = new Connector(LannerUrl.parse(server.url()));
                Client client = connector.connect()) {
            client.security().addUser("admin", PasswordHash.of(PASSWORD, 1), true);
            client.security().addUser(peer, PasswordHash.of(PASSWORD, 1), false);
            for (String queue : queues) {
                client.admin().create(QueueName.parse(queue), QueueSettings.DEFAULT);
                client.security().changeRights(SecurityChange.How.ALLOW, peer, Set.of(Right.SEND), queue);
            }
            client.peers().setName(name);
            client.peers().set(settings, new Login(name, PASSWORD));
        }
    }

    private static void awaitTrue(String what, Callable<Boolean> condition) {
        await(what)
                .atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    /** Numbered messages from one server to a queue of the other, singly or in transactions. */
    private static final class Flow implements AutoCloseable {
        private static final int LAST = -1;

        final String address;
        private final int batch;
        private final JMSContext sender;
        private final JMSContext receiver;
        private final Semaphore room = new Semaphore(OUTSTANDING_MAX);
        private final FutureTask<Integer> sent = new FutureTask<>(this::send);
        private final BitSet arrived = new BitSet();
        private int doubled;
        private int reordered;
        private volatile int arrivals;
        private volatile boolean sending = true;
        private volatile boolean ended;

        Flow(ServerProcess from, String queue, String host, ServerProcess to, int batch) {
            address = queue + "@" + host;
            this.batch = batch;
            sender = connect(from, batch > 1 ? JMSContext.SESSION_TRANSACTED : JMSContext.AUTO_ACKNOWLEDGE);
            receiver = connect(to, JMSContext.AUTO_ACKNOWLEDGE);
            receiver.createConsumer(receiver.createQueue(queue)).setMessageListener(this::arrive);
            new Thread(sent, address).start();
        }

        void awaitProgress() {
            int enough = arrivals + ARRIVALS_BETWEEN_FAULTS;
            awaitTrue(address, () -> {
                if (sent.isDone()) {
                    sent.get(); // Throws what stopped the sender.
                }
                return arrivals >= enough;
            });
        }

        Count finish() throws Exception {
            sending = false;
            room.release(batch);
            int count = sent.get(1, TimeUnit.MINUTES);
            awaitTrue(address, () -> ended);
            synchronized (this) {
                System.out.printf("%s: %d sent, %d arrived%n", address, count, arrivals);
                return new Count(count - arrived.cardinality(), doubled, reordered);
            }
        }

        @Override
        public void close() {
            sent.cancel(true);
            try (sender;
                    receiver) {
                sending = false;
            }
        }

        private int send() throws InterruptedException {
            int count = 0;
            for (; sending; count += batch) {
                room.acquire(batch);
                sendAll(count, batch);
            }
            sendAll(LAST, 1);
            return count;
        }

        private void sendAll(int first, int count) {
            while (true) {
                try {
                    for (int number = first; number < first + count; number++) {
                        byte[] body = new byte[number % 500 == 499 ? 300_000 : 300];
                        sender.createProducer().setProperty("n", number).send(sender.createQueue(address), body);
                    }
                    if (sender.getTransacted()) {
                        sender.commit();
                    }
                    return;
                } catch (TransactionRolledBackRuntimeException expected) {
                    // A kill has undone it, so it is sent again.
                }
            }
        }

        private synchronized void arrive(Message message) {
            int number;
            try {
                number = message.getIntProperty("n");
            } catch (JMSException e) {
                throw new AssertionError(e);
            }
            if (number == LAST) {
                ended = true;
                return;
            }
            doubled += arrived.get(number) ? 1 : 0;
            reordered += !arrived.get(number) && number < arrived.length() ? 1 : 0;
            arrived.set(number);
            arrivals = arrived.cardinality() + doubled;
            room.release();
        }

        private static JMSContext connect(ServerProcess server, int mode) {
            return new LannerConnectionFactory(server.url()).createContext("admin", PASSWORD, mode);
        }
    }
}
