package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/** A member is away while more passes than its heap holds. */
final class LongAbsence {
    private static final int MEBIBYTE = 1 << 20;
    private static final int SENT_MEBIBYTES = 320;
    private static final int LEFT_MEBIBYTES = 160;
    private static final int SMALL_MESSAGES = 600_000;
    private static final int BATCH = 1_000;

    /** The log is trimmed to 256 MiB by whole segments of 8. */
    private static final long KEPT_MEBIBYTES_MAX = 280;

    private LongAbsence() {}

    /** It catches up from the log, whose small messages come faster than it can index them. */
    static void withinTheLog(Member absent, Cluster cluster) throws IOException {
        absent.kill();
        try (var factory = new LannerConnectionFactory(cluster.url() + "&timeout=2m");
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            Queue queue = context.createQueue("small");
            for (int number = 1; number <= SMALL_MESSAGES; number++) {
                context.createProducer().send(queue, "%-200d".formatted(number));
                if (number % BATCH == 0) {
                    context.commit();
                }
            }

            absent.launch();
            cluster.awaitInStep();

            cluster.change(ClusterChange.Kind.TRANSFER, absent, ClusterStatus.State.LEADER);
            JMSConsumer consumer = context.createConsumer(queue);
            for (int number = 1; number <= SMALL_MESSAGES; number++) {
                assertThat(consumer.receiveBody(String.class, Cluster.PATIENCE.toMillis()))
                        .startsWith(number + " ");
                if (number % BATCH == 0) {
                    context.commit();
                }
            }
        }
    }

    /** The others keep less of their log than has passed, so it has to copy the store. */
    static void beyondTheLog(Member absent, Cluster cluster) throws IOException {
        absent.kill();
        try (var factory = new LannerConnectionFactory(cluster.url() + "&timeout=2m");
                JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("bulk");
            for (int number = 0; number < SENT_MEBIBYTES; number++) {
                context.createProducer().send(queue, body(number));
            }
            receive(context, queue, 0, SENT_MEBIBYTES - LEFT_MEBIBYTES);
            for (Member member : cluster.others(absent)) {
                await().atMost(Cluster.PATIENCE)
                        .untilAsserted(() ->
                                assertThat(member.ratisLogBytes() / MEBIBYTE).isBetween(1L, KEPT_MEBIBYTES_MAX));
                System.out.printf(
                        "With one away, %s keeps %d MiB of log.%n", member.name, member.ratisLogBytes() / MEBIBYTE);
            }

            long beginNanos = System.nanoTime();
            absent.launch();
            absent.awaitCopying();
            cluster.awaitInStep();
            System.out.printf("It was in step after %d ms.%n", (System.nanoTime() - beginNanos) / 1_000_000);

            // So that the rest is read from the copy.
            cluster.change(ClusterChange.Kind.TRANSFER, absent, ClusterStatus.State.LEADER);
            receive(context, queue, SENT_MEBIBYTES - LEFT_MEBIBYTES, SENT_MEBIBYTES);
        }
    }

    private static void receive(JMSContext context, Queue queue, int from, int to) {
        try (JMSConsumer consumer = context.createConsumer(queue)) {
            for (int number = from; number < to; number++) {
                byte[] body = consumer.receiveBody(byte[].class, Cluster.PATIENCE.toMillis());
                assertThat(Arrays.equals(body, body(number)))
                        .as("message %d is next, and whole", number)
                        .isTrue();
            }
        }
    }

    private static byte[] body(int number) {
        byte[] body = new byte[MEBIBYTE];
        new Random(number).nextBytes(body);
        return body;
    }
}
