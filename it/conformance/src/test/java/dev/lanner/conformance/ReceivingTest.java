package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ReceivingTest extends OnEachTransport {
    @Test
    void committedMessageIsNeverMissedByAShortReceive() throws Exception {
        JMSProducer producer = context(AUTO_ACKNOWLEDGE).createProducer();
        Session session = session(AUTO_ACKNOWLEDGE);
        MessageConsumer lasting = session.createConsumer(ORDERS);
        for (int i = 0; i < 90; i++) {
            producer.send(ORDERS, "" + i);
            try (MessageConsumer fresh = session.createConsumer(ORDERS)) {
                Message message =
                        i % 3 == 0 ? fresh.receiveNoWait() : i % 3 == 1 ? lasting.receiveNoWait() : lasting.receive(1);
                assertThat(message).isNotNull();
                assertThat(counted(message)).isEqualTo(i + "#1");
            }
            assertThat(lasting.receiveNoWait()).isNull();
        }
    }

    @Test
    void selectorTakesItsMessagesAndLeavesTheRestInOrder() throws Exception {
        JMSProducer producer = context(AUTO_ACKNOWLEDGE).createProducer();
        for (String number : numbers(0, 6)) {
            producer.setJMSCorrelationID("c" + number).send(ORDERS, number);
        }
        Session session = session(AUTO_ACKNOWLEDGE);
        for (String number : List.of("4", "1")) {
            try (MessageConsumer consumer = session.createConsumer(ORDERS, "JMSCorrelationID = 'c" + number + "'")) {
                assertThat(text(next(consumer))).isEqualTo(number);
                assertThat(consumer.receiveNoWait()).isNull();
            }
        }
        assertThat(session.createConsumer(ORDERS, "").getMessageSelector()).isNull();
        assertThat(drain()).containsExactly("0", "2", "3", "5");
    }

    @Test
    void browserSeesEveryPageAndReadAheadAndTakesNothing() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 3_000));
        Session session = session(AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        next(consumer, 100);
        List<String> browsed = new ArrayList<>();
        Enumeration<?> messages = session.createBrowser(ORDERS).getEnumeration();
        for (Object message : Collections.list(messages)) {
            browsed.add(text((Message) message));
        }
        assertThat(browsed).isEqualTo(numbers(100, 3_000));
        assertThatThrownBy(messages.asIterator()::next).isInstanceOf(NoSuchElementException.class);
        assertThat(counted(next(consumer))).isEqualTo("100#1");
    }

    @Test
    void idleConsumerGetsTheReadAheadOfABlockedListener() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 400));
        var blocked = new CountDownLatch(1);
        var gate = new CountDownLatch(1);
        session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS).setMessageListener(listener(message -> {
            if (text(message).equals("200")) {
                blocked.countDown();
                pass(gate);
            }
        }));
        pass(blocked);
        // What was never read ahead may come before what is recalled.
        assertThat(drain()).containsExactlyInAnyOrderElementsOf(numbers(201, 400));
        gate.countDown();
        await().until(() -> status().messages() == 0);
    }

    @Test
    void closedConsumersReadAheadIsBackInPlaceForTheNextConsumer() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 600));
        List<Session> sessions = List.of(session(CLIENT_ACKNOWLEDGE), session(CLIENT_ACKNOWLEDGE));
        for (int turn = 0; turn < 30; turn++) {
            try (MessageConsumer consumer = sessions.get(turn % 2).createConsumer(ORDERS)) {
                assertThat(next(consumer, 20)).isEqualTo(numbers(turn * 20, turn * 20 + 20));
            }
        }
    }

    @Test
    void consumerThatTakesOneMessageReadsNothingAhead() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 10));
        Session session = session(CLIENT_ACKNOWLEDGE);
        next(session.createConsumer(ORDERS)).acknowledge();
        assertThat(status().held()).isZero();
    }

    @Test
    void urgentMessageOvertakesReadAhead() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 1_000));
        Session session = session(AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        next(consumer, 200);
        session.createProducer(ORDERS).send(session.createTextMessage("urgent"), PERSISTENT, 9, 0);
        assertThat(next(consumer, 2)).containsExactly("urgent", "200");
    }

    @Test
    void readAheadThatHasExpiredIsNotHandedOver() throws Exception {
        Session session = session(AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        MessageProducer producer = session.createProducer(ORDERS);
        send(ORDERS, PERSISTENT, numbers(0, 100));
        next(consumer, 100);
        Message brief = session.createTextMessage("brief");
        producer.send(brief, PERSISTENT, 4, 50);
        long sent = System.currentTimeMillis();
        producer.send(session.createTextMessage("lasting"));
        await().until(() -> System.currentTimeMillis() > sent + 150);
        assertThat(text(next(consumer))).isEqualTo("lasting");
    }

    @Test
    void competingConsumersGetEachMessageOnce() throws Exception {
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        for (int i = 0; i < 4; i++) {
            session(i % 2 == 0 ? AUTO_ACKNOWLEDGE : DUPS_OK_ACKNOWLEDGE)
                    .createConsumer(ORDERS)
                    .setMessageListener(listener(message -> seen.add(counted(message))));
        }
        JMSProducer producer = context(AUTO_ACKNOWLEDGE).createProducer();
        var random = new Random(1);
        for (String number : numbers(0, 3_000)) {
            producer.setDeliveryMode(random.nextBoolean() ? PERSISTENT : NON_PERSISTENT)
                    .setPriority(random.nextInt(10))
                    .send(ORDERS, number);
        }
        await().until(() -> seen.size() >= 3_000 && status().messages() == 0);
        assertThat(seen).hasSize(3_000).doesNotHaveDuplicates().allMatch(text -> text.endsWith("#1"));
    }

    @Test
    void listenerCanBeRemovedAndReceiveUsedInstead() throws Exception {
        MessageConsumer consumer = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        consumer.setMessageListener(message -> {});
        assertIllegalState(consumer::receiveNoWait);
        consumer.setMessageListener(null);
        send("a");
        assertThat(text(next(consumer))).isEqualTo("a");
    }

    @Test
    void pausedQueueDeliversAgainWhenResumed() throws Exception {
        QueueName orders = QueueName.parse("orders");
        send("a", "b", "c");
        admin.pause(orders);
        assertThat(admin.list()).anyMatch(queue -> queue.name().equals("orders") && queue.paused());
        MessageConsumer consumer = session(CLIENT_ACKNOWLEDGE).createConsumer(ORDERS);
        assertThat(consumer.receiveNoWait()).isNull();
        admin.resume(orders);
        next(consumer).acknowledge();
        assertThat(admin.purge(orders)).isEqualTo(2);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void temporaryQueueBelongsToItsConnection() throws Exception {
        Connection owner = connection();
        owner.start();
        TemporaryQueue temporary = owner.createSession().createTemporaryQueue();
        Session stranger = session(AUTO_ACKNOWLEDGE);
        MessageProducer producer = stranger.createProducer(temporary);
        producer.send(stranger.createTextMessage("a"));
        assertThatThrownBy(() -> stranger.createConsumer(temporary)).isInstanceOf(InvalidDestinationException.class);

        Session second = owner.createSession();
        MessageConsumer consumer = second.createConsumer(temporary);
        assertThat(text(next(consumer))).isEqualTo("a");
        assertFails(temporary::delete, JMSException.class, ErrorCode.QUEUE_IN_USE);
        consumer.close();
        temporary.delete();
        assertThatThrownBy(() -> second.createConsumer(temporary)).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> producer.send(stranger.createMessage()))
                .isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void queueRequestorGetsItsReplies() throws Exception {
        Session server = session(AUTO_ACKNOWLEDGE);
        MessageProducer replier = server.createProducer(null);
        server.createConsumer(ORDERS)
                .setMessageListener(listener(request ->
                        replier.send(request.getJMSReplyTo(), server.createTextMessage("re " + text(request)))));

        QueueConnection connection = closeLater(factory.createQueueConnection());
        connection.start();
        QueueSession session = connection.createQueueSession(false, AUTO_ACKNOWLEDGE);
        var requestor = new QueueRequestor(session, ORDERS);
        for (String number : numbers(0, 20)) {
            assertThat(text(requestor.request(session.createTextMessage(number))))
                    .isEqualTo("re " + number);
        }
        requestor.close();
        assertThat(admin.list()).noneMatch(queue -> queue.name().startsWith("temporary"));
    }
}
