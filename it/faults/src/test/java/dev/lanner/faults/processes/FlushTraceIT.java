package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.faults.ServerProcess;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.XAJMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Maven profile strace runs this, on Linux with strace installed. */
@EnabledIfSystemProperty(named = "strace.rounds", matches = "\\d+")
class FlushTraceIT {
    private static final int ROUNDS = Integer.getInteger("strace.rounds", 0);
    private static final int SENDERS = 4;
    private static final int SENDS_EACH = 5;

    private final AtomicInteger marks = new AtomicInteger();

    @ParameterizedTest(name = "with flushes slowed by {0} ms")
    @ValueSource(ints = {0, 5})
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void nothingIsConfirmedBeforeItsFlushHasReturned(
            int delayMillis, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path temporary) throws Exception {
        Path folder = temporary.toRealPath();
        Path trace = folder.resolve("trace");
        var server = new ServerProcess(
                folder, SystemCall.tracer(trace, delayMillis), Map.of("JAVA_TOOL_OPTIONS", Rig.QUICK_START));
        try (server;
                var factory = new LannerConnectionFactory(server.url())) {
            Rig.administer(server, client -> work(client, factory));
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(server.data.resolve("audit.log")));
            server.stop();
        }
        Pattern end = Pattern.compile("(?m)^" + server.pid() + " +\\+\\+\\+");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> end.matcher(Files.readString(trace, ISO_8859_1)).find());

        List<SystemCall> calls = SystemCall.readAll(trace);
        List<Confirmation> confirmations = Confirmation.allIn(calls);
        var rules = new FlushRules(calls, server.data);
        Map<String, Long> kinds =
                confirmations.stream().collect(groupingBy(Confirmation::kind, TreeMap::new, counting()));
        System.out.printf("%d calls, %d confirmations: %s%n", calls.size(), confirmations.size(), kinds);

        assertThat(rules.confirmedBeforeTheFlush(confirmations)).isEmpty();
        assertThat(rules.namesThatMayBeLost()).isEmpty();
        assertThat(rules.segmentsWritten()).isGreaterThan(1);
        assertThat(kinds)
                .containsEntry("Send", (long) ROUNDS * SENDERS * SENDS_EACH)
                .containsEntry("Commit", 3L * ROUNDS)
                .containsEntry("PREPARE", 2L * ROUNDS)
                .containsKeys("COMMIT", "COMMIT_ONE_PHASE", "ROLLBACK", "Secure", "SetMachineQuota")
                .containsKeys("CreateQueue", "SetQueue", "PauseQueue", "PurgeQueue", "DeleteQueue");
    }

    private void work(Client client, LannerConnectionFactory factory) {
        Admin admin = client.admin();
        for (int round = 0; round < ROUNDS; round++) {
            String queue = mark();
            QueueName name = QueueName.parse(queue);
            admin.create(name, QueueSettings.DEFAULT);
            admin.update(name, settings -> settings.withMaxAttempts(7), properties -> properties);
            admin.setMachineQuota(1_000_000_000L + round);
            Stream.generate(() -> CompletableFuture.runAsync(
                            () -> send(factory, queue, SENDS_EACH), task -> new Thread(task).start()))
                    .limit(SENDERS)
                    .toList()
                    .forEach(CompletableFuture::join);
            commitLocally(factory, queue);
            commitBranches(factory, queue);
            admin.pause(name);
            admin.purge(name);
            admin.delete(name);
        }
        client.security().addUser("admin", PasswordHash.of("a password", 1), true);
    }

    private void send(LannerConnectionFactory factory, String queue, int count) {
        try (JMSContext context = factory.createContext()) {
            for (int sent = 0; sent < count; sent++) {
                context.createProducer().setProperty("mark", mark()).send(context.createQueue(queue), "alone");
            }
        }
    }

    private static void commitLocally(LannerConnectionFactory factory, String queue) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            context.createProducer().send(context.createQueue(queue), "in a transaction");
            context.commit();
            assertThat(context.createConsumer(context.createQueue(queue)).receive(30_000))
                    .isNotNull();
            context.commit();
        }
        try (JMSContext context = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            assertThat(context.createConsumer(context.createQueue(queue)).receive(30_000))
                    .isNotNull();
            context.acknowledge();
        }
    }

    private void commitBranches(LannerConnectionFactory factory, String queue) {
        try (XAJMSContext context = factory.createXAContext()) {
            XAResource resource = context.getXAResource();
            resource.commit(branch(context, queue), true);
            Xid committed = branch(context, queue);
            resource.prepare(committed);
            resource.commit(committed, false);
            Xid rolledBack = branch(context, queue);
            resource.prepare(rolledBack);
            resource.rollback(rolledBack);
        } catch (XAException e) {
            throw new AssertionError(e);
        }
    }

    private Xid branch(XAJMSContext context, String queue) throws XAException {
        Xid xid = BranchId.parse("1:" + HexFormat.of().formatHex(mark().getBytes(ISO_8859_1)) + ":01");
        context.getXAResource().start(xid, XAResource.TMNOFLAGS);
        context.createProducer().send(context.createQueue(queue), "in a branch");
        context.getXAResource().end(xid, XAResource.TMSUCCESS);
        return xid;
    }

    private String mark() {
        return "mark-%09d".formatted(marks.incrementAndGet());
    }
}
