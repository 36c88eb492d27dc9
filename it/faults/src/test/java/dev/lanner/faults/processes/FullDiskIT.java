package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.faults.ServerProcess;
import dev.lanner.faults.processes.SmallDisk.Kind;
import dev.lanner.faults.processes.WorkloadProcess.Pace;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ResourceAllocationRuntimeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The Maven profile full-disk runs this, as root on Linux. */
@EnabledIfSystemProperty(named = "disk.mebibytes", matches = "\\d+")
@Timeout(value = 1, unit = TimeUnit.HOURS)
class FullDiskIT {
    private static final int MEBIBYTES = Integer.getInteger("disk.mebibytes", 0);
    private static final Map<String, String> QUICK_START = Map.of("JAVA_TOOL_OPTIONS", Rig.QUICK_START);

    /** Enough for a few segments. */
    private static final int BACKLOG = 8_000;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private int sent;
    private int received;

    @ParameterizedTest
    @EnumSource
    void aDiskThatSendsHaveFilledRefusesMoreRestartsAndDrains(Kind kind) throws Exception {
        try (var disk = new SmallDisk(kind, folder.resolve("data"), MEBIBYTES);
                var server = new ServerProcess(folder, QUICK_START)) {
            for (int round = 0; round < 2; round++) {
                assertRefused(server);
                assertThat(server.log()).contains("The disk is running low").doesNotContain("SEVERE");
                server.kill();
                server.start();
                assertRefused(server);
                drain(server);
                awaitRoom(server);
            }
            drain(server);
            assertThat(server.log()).doesNotContain("SEVERE");
            System.out.printf("%s: %d messages%n", kind, sent);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDiskThatAnotherProgramHasFilledRefusesSendsRestartsAndDrains(Kind kind) throws Exception {
        try (var disk = new SmallDisk(kind, folder.resolve("data"), MEBIBYTES);
                var server = new ServerProcess(folder, QUICK_START)) {
            send(server, BACKLOG);
            disk.takeTheRest();
            assertRefused(server);
            server.kill();
            server.start();
            assertRefused(server);
            drain(server);

            disk.giveItBack();
            awaitRoom(server);
            drain(server);
            System.out.printf("%s: %d messages%n", kind, sent);
        }
    }

    @ParameterizedTest
    @EnumSource
    void withTheBallastTakenTooTheServerStaysUpAndServesReceives(Kind kind) throws Exception {
        try (var disk = new SmallDisk(kind, folder.resolve("data"), MEBIBYTES);
                var server = new ServerProcess(folder, QUICK_START)) {
            send(server, BACKLOG / 4);
            Path ballast = server.data.resolve("lanner-ballast");
            await().atMost(Duration.ofMinutes(1)).until(() -> ballast.toFile().length() == 8 << 20);
            server.kill();
            Files.delete(ballast);
            disk.takeTheRest();
            server.start();
            assertRefused(server);
            drain(server);
            // A quiet moment is when it would tidy up.
            await().during(Duration.ofSeconds(4)).until(() -> !server.log().contains("SEVERE"));

            disk.giveItBack();
            awaitRoom(server);
            drain(server);
        }
    }

    /** The other program takes every byte that the server frees, so that writes of every kind fail. */
    @ParameterizedTest
    @EnumSource
    void mixedWorkLosesNothingWhileAnotherProgramKeepsTakingTheLastBytes(Kind kind) throws Exception {
        var pace = new Pace(Duration.ofMillis(25), Duration.ofSeconds(1), Duration.ofSeconds(5));
        var random = new Random();
        try (var disk = new SmallDisk(kind, folder.resolve("shop/data"), MEBIBYTES);
                var rig = new Rig(folder, pace, name -> Rig.QUICK_START)) {
            for (int round = 0; round < 4; round++) {
                rig.awaitProgress();
                for (int grab = 40 + random.nextInt(80); grab > 0; grab--) {
                    disk.takeTheRest();
                    TimeUnit.MILLISECONDS.sleep(50);
                }
                if (round % 2 == 1) {
                    rig.shop.kill();
                    disk.takeTheRest();
                    rig.shop.start();
                }
                disk.giveItBack();
            }
            rig.awaitProgress();
            rig.finish();
            assertThat(rig.ledger.troubles()).containsKey("DISK_FULL");
        }
    }

    private void assertRefused(ServerProcess server) {
        assertThatThrownBy(() -> send(server, Integer.MAX_VALUE))
                .isInstanceOfSatisfying(
                        ResourceAllocationRuntimeException.class,
                        refusal -> assertThat(refusal.getErrorCode()).isEqualTo("DISK_FULL"))
                .hasMessageContainingAll("MiB are free in " + server.data, "sends stop at", "not stored");
    }

    private void awaitRoom(ServerProcess server) {
        await().atMost(Duration.ofMinutes(1))
                .ignoreException(ResourceAllocationRuntimeException.class)
                .untilAsserted(() -> send(server, 1));
    }

    private void send(ServerProcess server, int count) throws JMSException {
        try (var factory = new LannerConnectionFactory(server.url());
                JMSContext context = factory.createContext()) {
            for (int left = count; left > 0; left--) {
                context.createProducer().send(context.createQueue("orders"), Cargo.pack(context, sent));
                sent++;
            }
        }
    }

    /** One at a time, which writes the most for the least gain. */
    private void drain(ServerProcess server) throws JMSException {
        try (var factory = new LannerConnectionFactory(server.url());
                JMSContext context = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
            for (Message message; (message = consumer.receiveNoWait()) != null; received++) {
                assertThat(Cargo.unpack(message)).isEqualTo(received);
                message.acknowledge();
            }
        }
        assertThat(received).isEqualTo(sent);
    }
}
