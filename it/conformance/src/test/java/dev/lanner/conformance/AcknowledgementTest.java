package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.jms.Lanner;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AcknowledgementTest extends OnEachTransport {
    static Stream<Arguments> automaticModes() {
        return Stream.of(AUTO_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE)
                .flatMap(mode -> Stream.of(Arguments.of(mode, PERSISTENT), Arguments.of(mode, NON_PERSISTENT)));
    }

    @ParameterizedTest
    @MethodSource("automaticModes")
    void automaticAcknowledgementRemovesWhatWasReceivedAndNoMore(int sessionMode, int deliveryMode) throws Exception {
        send(ORDERS, deliveryMode, numbers(0, 1_000));
        Session session = session(sessionMode);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        assertThat(next(consumer, 700)).isEqualTo(numbers(0, 700));
        await().until(() -> status().messages() == 300);
        session.close();
        assertThat(counted(next(session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS))))
                .isEqualTo("700#1");
    }

    @Test
    void acknowledgeCoversEveryConsumerOfTheSessionButNoReadAhead() throws Exception {
        Queue other = create("other");
        send(ORDERS, PERSISTENT, numbers(0, 100));
        send(other, PERSISTENT, List.of("a", "b"));
        Session session = session(CLIENT_ACKNOWLEDGE);
        Message first = next(session.createConsumer(other));
        next(session.createConsumer(ORDERS), 40);
        first.acknowledge();
        session.close();
        assertThat(drain()).isEqualTo(numbers(40, 100));
        assertThat(drain(other)).containsExactly("b");
    }

    @Test
    void acknowledgeIsIgnoredInATransaction() throws Exception {
        send("a");
        Session session = session(SESSION_TRANSACTED);
        next(session.createConsumer(ORDERS)).acknowledge();
        session.rollback();
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void closedConsumersMessagesAreStillTheSessionsToSettle() throws Exception {
        send("a", "b");
        Session session = session(SESSION_TRANSACTED);
        try (MessageConsumer consumer = session.createConsumer(ORDERS)) {
            next(consumer);
        }
        session.rollback();
        try (MessageConsumer consumer = session.createConsumer(ORDERS)) {
            assertThat(counted(next(consumer))).isEqualTo("a#2");
        }
        assertThat(drain()).containsExactly("b");
        session.commit();
        assertThat(status().messages()).isZero();
    }

    @Test
    void callsForAnotherModeAreRefused() throws Exception {
        Session plain = session(AUTO_ACKNOWLEDGE);
        assertIllegalState(plain::commit);
        assertIllegalState(plain::rollback);
        assertIllegalState(session(SESSION_TRANSACTED)::recover);
    }

    @Test
    void transactionMovesAMessageWhollyOrNotAtAll() throws Exception {
        Queue out = create("out");
        send("a");
        Session session = session(SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        MessageProducer producer = session.createProducer(out);
        producer.send(next(consumer));
        assertThat(drain(out)).isEmpty();
        session.rollback();
        producer.send(next(consumer));
        session.commit();
        assertThat(drain(out)).containsExactly("a");
        assertThat(status().messages()).isZero();
    }

    @Test
    void commitWithARefusedSendRollsBack() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 50));
        Session session = session(SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        MessageProducer producer = session.createProducer(create("doomed"));
        admin.delete(QueueName.parse("doomed"));
        next(consumer, 20);
        producer.send(session.createMessage());
        assertFails(session::commit, TransactionRolledBackException.class, ErrorCode.QUEUE_NOT_FOUND);
        assertThat(next(consumer, 50)).isEqualTo(numbers(0, 50));
    }

    @ParameterizedTest
    @ValueSource(ints = {SESSION_TRANSACTED, CLIENT_ACKNOWLEDGE})
    void redeliveryKeepsOrderAndCountsOnlyWhatTheApplicationSaw(int mode) throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 100));
        Session session = session(mode);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        for (int round = 1; round <= 3; round++) {
            for (int i = 0; i < 20; i++) {
                Message message = next(consumer);
                assertThat(counted(message)).isEqualTo(i + "#" + round);
                message.clearBody();
                message.clearProperties();
            }
            Step undo = mode == SESSION_TRANSACTED ? session::rollback : session::recover;
            undo.run();
        }
        next(consumer, 20);
        assertThat(counted(next(consumer))).isEqualTo("20#1");
    }

    @ParameterizedTest
    @MethodSource("automaticModes")
    void listenersExceptionRedeliversThatMessageAtOnce(int sessionMode, int deliveryMode) throws Exception {
        send(ORDERS, deliveryMode, numbers(0, 100));
        List<String> seen = new CopyOnWriteArrayList<>();
        session(sessionMode).createConsumer(ORDERS).setMessageListener(listener(message -> {
            seen.add(counted(message));
            if (Set.of("60#1", "60#2").contains(counted(message))) {
                throw new IOException("as planned");
            }
        }));
        await().until(() -> status().messages() == 0);
        assertThat(seen).hasSize(102).containsSequence("59#1", "60#1", "60#2", "60#3", "61#1");
    }

    @Test
    void recoverInsideAnAutomaticListenerRedeliversItsMessage() throws Exception {
        send("a", "b");
        Session session = session(AUTO_ACKNOWLEDGE);
        List<String> seen = new CopyOnWriteArrayList<>();
        session.createConsumer(ORDERS).setMessageListener(listener(message -> {
            seen.add(counted(message));
            if (seen.size() == 1) {
                session.recover();
            }
        }));
        await().until(() -> status().messages() == 0);
        assertThat(seen).containsExactly("a#1", "a#2", "b#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {SESSION_TRANSACTED, CLIENT_ACKNOWLEDGE})
    void listenersExceptionRollsNothingBackWhenTheApplicationSettles(int mode) throws Exception {
        send("a", "b");
        Session session = session(mode);
        List<String> seen = new CopyOnWriteArrayList<>();
        session.createConsumer(ORDERS).setMessageListener(listener(message -> {
            seen.add(counted(message));
            if (seen.size() == 1) {
                throw new IOException("as planned");
            }
            Step settle = mode == SESSION_TRANSACTED ? session::commit : message::acknowledge;
            settle.run();
        }));
        await().until(() -> status().messages() == 0);
        assertThat(seen).containsExactly("a#1", "b#1");
    }

    @Test
    void poisonedMessageStaysPoisonedAfterARollback() throws Exception {
        send("bad", "good");
        Session session = session(SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        Lanner.poison(next(consumer));
        next(consumer);
        session.rollback();
        assertThat(drain()).containsExactly("good");
        assertThat(drain(queue("orders;poison"))).containsExactly("bad");
    }

    @Test
    void automaticListenerCanPoisonButAFinishedReceiveCannot() throws Exception {
        send("a");
        MessageConsumer consumer = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        Message acknowledged = next(consumer);
        assertFails(() -> Lanner.poison(acknowledged), JMSException.class, ErrorCode.MESSAGE_NOT_FOUND);

        consumer.setMessageListener(listener(Lanner::poison));
        send("b", "c");
        await().until(() -> status().poisoned() == 2);
        assertThat(drain(queue("orders;poison"))).containsExactly("b", "c");
    }
}
