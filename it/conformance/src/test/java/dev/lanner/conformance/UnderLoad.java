package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Other people's clients send orders and pass each on to {@code done}, while the queue manager is restarted. */
abstract class UnderLoad extends BehindProxy {
    static final int THREADS = 4;

    private static final int RESTARTS = Integer.getInteger("restarts", 2);
    private static final int ROUND = 90;
    private static final long PAUSE_AFTER_FAILURE_MILLIS = 5;

    private final Tally tally = new Tally();
    private Queue done;
    private volatile boolean over;

    @BeforeEach
    void createDone() {
        done = create("done");
        closeLater(() -> over = true);
    }

    /** Sends in rounds, and restarts a third of the way into each, when both senders and listeners are busy. */
    void sendThroughRestarts(Tally.Send sender) throws Exception {
        for (int round = 0; round < RESTARTS; round++) {
            var underWay = new CountDownLatch(ROUND / 3);
            int goal = tally.confirmed() + ROUND;
            List<Background<Object>> senders = Stream.generate(() -> begin(() -> {
                        while (tally.confirmed() < goal && !over) {
                            if (tally.attempt(sender)) {
                                underWay.countDown();
                            } else {
                                TimeUnit.MILLISECONDS.sleep(PAUSE_AFTER_FAILURE_MILLIS);
                            }
                        }
                    }))
                    .limit(THREADS)
                    .toList();
            pass(underWay);
            proxy.downAndNoticed();
            restart();
            for (Background<Object> each : senders) {
                each.get();
            }
            await().until(() -> admin.describe(QueueName.parse("done")).messages() >= goal);
        }
    }

    void assertEachConfirmedOrderWasDoneOnce() throws JMSException {
        await().until(() ->
                admin.list().stream().allMatch(queue -> queue.name().equals("done") || queue.messages() == 0)
                        && admin.branches().isEmpty());
        assertThat(tally.compareWith(drain(done))).isEqualTo(Tally.Faults.NONE);
    }
}
