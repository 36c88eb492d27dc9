package dev.lanner.faults.overload;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A modest client that sends and receives all along, in transactions and outside, and often connects afresh. */
final class Bystander {
    /** Tells a hang from a busy machine. The figure that is printed says more. */
    private static final Duration ROUND_MAX = Duration.ofSeconds(60);

    private static final int ROUNDS_OF_A_CONNECTION = 20;

    private final ConnectionFactory factory;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final FutureTask<Boolean> work = new FutureTask<>(this::run);
    private int rounds;
    private long longestNanos;

    Bystander(ConnectionFactory factory) {
        this.factory = factory;
        new Thread(work, "bystander").start();
    }

    /** Throws whatever went wrong for it. */
    void finish() throws Exception {
        stopped.countDown();
        work.get();
        System.out.printf("The bystander made %d rounds. The longest took %d ms.%n", rounds, longestNanos / 1_000_000);
        assertThat(Duration.ofNanos(longestNanos)).isLessThan(ROUND_MAX);
    }

    private boolean run() throws InterruptedException {
        do {
            try (JMSContext plain = factory.createContext();
                    JMSContext transacted = plain.createContext(JMSContext.SESSION_TRANSACTED)) {
                Queue requests = plain.createQueue("bystander");
                Queue replies = plain.createTemporaryQueue();
                JMSConsumer server = transacted.createConsumer(requests);
                JMSConsumer asker = plain.createConsumer(replies);
                do {
                    long start = System.nanoTime();
                    String text = "round " + rounds;
                    plain.createProducer().send(requests, text);
                    transacted.createProducer().send(replies, server.receiveBody(String.class, ROUND_MAX.toMillis()));
                    transacted.commit();
                    assertThat(asker.receiveBody(String.class, ROUND_MAX.toMillis()))
                            .isEqualTo(text);
                    longestNanos = Math.max(longestNanos, System.nanoTime() - start);
                } while (++rounds % ROUNDS_OF_A_CONNECTION != 0 && !stopped.await(50, TimeUnit.MILLISECONDS));
            }
        } while (stopped.getCount() > 0);
        return true;
    }
}
