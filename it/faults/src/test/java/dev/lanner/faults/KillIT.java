package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillIT {
    private final AtomicBoolean sending = new AtomicBoolean(true);
    private final AtomicBoolean moving = new AtomicBoolean(true);
    private final AtomicInteger sent = new AtomicInteger();
    private final List<Integer> received = Collections.synchronizedList(new ArrayList<>());

    /** A producer, a transacted mover and a listener carry on by themselves while the server is killed again and again. */
    @Test
    void everyMessageArrivesOnceAndInOrderAcrossKillsUnderLoad(@TempDir Path folder) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (var server = new ServerProcess(folder);
                var factory = new LannerConnectionFactory(server.url());
                JMSContext producer = factory.createContext();
                JMSContext mover = factory.createContext(JMSContext.SESSION_TRANSACTED);
                JMSContext listener = factory.createContext()) {
            listener.createConsumer(listener.createQueue("out"))
                    .setMessageListener(message -> received.add(number(message)));
            Future<?> producing = threads.submit(() -> produce(producer));
            Future<?> moved = threads.submit(() -> move(mover));
            for (int kill = 0; kill < 4; kill++) {
                int enough = received.size() + 500;
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> received.size() >= enough || producing.isDone() || moved.isDone());
                server.kill();
                server.start();
            }
            sending.set(false);
            producing.get();
            await().atMost(Duration.ofMinutes(1)).until(() -> received.contains(sent.get() - 1) || moved.isDone());
            moving.set(false);
            moved.get();

            assertThat(received)
                    .isEqualTo(IntStream.range(0, sent.get()).boxed().toList());
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void messagesOfTheLargestSizeGoThroughASmallHeapAndSurviveAKill(@TempDir Path folder) throws Exception {
        byte[] body = new byte[32 * 1024 * 1024];
        new Random(1).nextBytes(body);
        try (var server = new ServerProcess(folder);
                var factory = new LannerConnectionFactory(server.url());
                JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("large");
            for (int n = 0; n < 3; n++) {
                context.createProducer().send(queue, body);
            }
            server.kill();
            server.start();
            JMSConsumer consumer = context.createConsumer(queue);
            for (int n = 0; n < 3; n++) {
                assertThat(Arrays.equals(consumer.receiveBody(byte[].class, 60_000), body))
                        .isTrue();
            }
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    private void produce(JMSContext context) {
        Queue in = context.createQueue("in");
        while (sending.get()) {
            context.createProducer().setProperty("n", sent.get()).send(in, new byte[500]);
            sent.incrementAndGet();
        }
    }

    private void move(JMSContext context) {
        Queue out = context.createQueue("out");
        JMSConsumer in = context.createConsumer(context.createQueue("in"));
        while (moving.get()) {
            Message message = in.receive(100);
            for (int batch = 1; message != null; message = batch++ < 10 ? in.receiveNoWait() : null) {
                context.createProducer().send(out, message);
            }
            try {
                context.commit();
            } catch (TransactionRolledBackRuntimeException expected) {
                // Its messages come again.
            }
        }
    }

    private static int number(Message message) {
        try {
            return message.getIntProperty("n");
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }
}
