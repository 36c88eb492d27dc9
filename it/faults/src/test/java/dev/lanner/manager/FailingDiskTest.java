package dev.lanner.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.SimulatedDisk;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The whole queue manager, with its threads and a real client, over a disk that fails. */
class FailingDiskTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final QueueManager manager = new QueueManager(disk, StoreOptions.SMALL, 1024);
    private final String url = "lanner://localhost:" + manager.listen(0).getPort() + "?createQueues=true";

    @AfterEach
    void stop() {
        manager.close();
    }

    @Test
    void sendsCarryOnThroughFailedWritesAndFlushesWithNoLossOrCopy() {
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("q");
            List<String> texts =
                    IntStream.range(0, 40).mapToObj(String::valueOf).toList();
            for (int n = 0; n < texts.size(); n++) {
                if (n == 10 || n == 21) {
                    disk.failCall(1 + n % 2);
                }
                context.createProducer().send(queue, texts.get(n));
            }
            JMSConsumer consumer = context.createConsumer(queue);
            assertThat(Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                            .takeWhile(Objects::nonNull))
                    .isEqualTo(texts);
        }
    }

    @Test
    void sendToADeadDiskEndsInTimeAndIsNotConfirmed() {
        try (var factory = new LannerConnectionFactory(url + "&timeout=2s");
                JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("q");
            disk.failAllCalls(true);
            assertThatThrownBy(() -> context.createProducer().send(queue, "a"))
                    .isInstanceOfSatisfying(
                            JMSRuntimeException.class,
                            e -> assertThat(e.getErrorCode()).isIn("OUTCOME_UNKNOWN", "UNAVAILABLE"));
        }
    }
}
