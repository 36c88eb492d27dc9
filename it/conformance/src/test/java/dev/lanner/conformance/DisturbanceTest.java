package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lanner.core.error.ErrorCode;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbered messages flow while something goes wrong again and again. */
class DisturbanceTest extends BehindProxy {
    @ParameterizedTest
    @ValueSource(ints = {AUTO_ACKNOWLEDGE, SESSION_TRANSACTED})
    void nothingIsLostRepeatedOrReorderedWhileLinksAreCutAndTheServerRestarts(int mode) throws Exception {
        int count = 3_000;
        var progress = new AtomicInteger();
        Session sender = session(remote, mode);
        MessageProducer producer = sender.createProducer(ORDERS);
        Session receiver = session(remote, mode);
        MessageConsumer consumer = receiver.createConsumer(ORDERS);
        var sending = begin(() -> {
            for (int from = 0; from < count; ) {
                for (String number : numbers(from, from + 10)) {
                    producer.send(sender.createTextMessage(number));
                }
                from += commits(sender) ? 10 : 0;
            }
        });
        var receiving = start(() -> {
            List<String> texts = new ArrayList<>();
            while (texts.size() < count) {
                List<String> batch = next(consumer, 1);
                if (commits(receiver)) {
                    texts.addAll(batch);
                    progress.set(texts.size());
                }
            }
            return texts;
        });
        var random = new Random(mode);
        for (int fault = 1; progress.get() < count && !receiving.task().isDone(); fault++) {
            int target = Math.min(count, progress.get() + 1 + random.nextInt(100));
            await().pollInterval(Duration.ofMillis(1))
                    .until(() -> progress.get() >= target || receiving.task().isDone());
            Step step = fault % 8 == 3 ? this::restart : proxy::cut;
            step.run();
        }
        sending.get();
        assertThat(receiving.get()).isEqualTo(numbers(0, count));
        receiver.close();
        assertThat(drain()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void listenerSeesShortAndLongMessagesAtMostOnceWhileLinksAreCut(int deliveryMode) throws Exception {
        int count = 2_000;
        List<Integer> seen = Collections.synchronizedList(new ArrayList<>());
        session(remote, AUTO_ACKNOWLEDGE)
                .createConsumer(ORDERS)
                .setMessageListener(listener(message -> seen.add(message.getIntProperty("number"))));
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        var random = new Random(deliveryMode);
        for (int number = 0; number <= count; number++) {
            Message message = session.createTextMessage("x".repeat(random.nextInt(50) == 0 ? 700_000 : 10));
            message.setIntProperty("number", number);
            producer.send(message, number == count ? PERSISTENT : deliveryMode, 4, 0);
            if (random.nextInt(100) == 0) {
                proxy.cut();
            }
        }
        await().until(() -> status().messages() == 0 && seen.contains(count));
        assertThat(seen).isSorted().doesNotHaveDuplicates();
        if (deliveryMode == PERSISTENT) {
            assertThat(seen).hasSize(count + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void interruptsNeverBreakTheLink(boolean virtual) throws Exception {
        assumeTrue(!virtual || Runtime.version().feature() >= 21, "needs virtual threads");
        Connection connection = closeLater(remote.createConnection());
        connection.start();
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(ORDERS);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        var work = new FutureTask<>(() -> {
            List<String> texts = new ArrayList<>();
            for (String number : numbers(0, 500)) {
                producer.send(session.createTextMessage(number));
                texts.add(nextDespiteInterrupts(consumer));
            }
            return texts;
        });
        Thread thread = virtual
                ? (Thread) Thread.class
                        .getMethod("startVirtualThread", Runnable.class)
                        .invoke(null, work)
                : begin(work::run).thread();
        await().pollInterval(Duration.ofMillis(1)).until(() -> {
            thread.interrupt();
            return work.isDone();
        });
        assertThat(work.get()).isEqualTo(numbers(0, 500));
        assertThat(proxy.accepted()).isEqualTo(1);
    }

    private static String nextDespiteInterrupts(MessageConsumer consumer) {
        while (true) {
            try {
                return text(next(consumer));
            } catch (JMSException failure) {
                assertFailure(failure, JMSException.class, ErrorCode.INTERRUPTED);
                assertThat(Thread.interrupted()).isTrue();
            }
        }
    }

    private static boolean commits(Session session) throws JMSException {
        try {
            if (session.getTransacted()) {
                session.commit();
            }
            return true;
        } catch (TransactionRolledBackException expected) {
            return false;
        }
    }
}
