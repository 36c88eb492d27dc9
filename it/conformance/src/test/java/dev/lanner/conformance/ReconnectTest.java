package dev.lanner.conformance;

import static dev.lanner.conformance.FaultyProxy.Flow.LOSE;
import static dev.lanner.conformance.FaultyProxy.Flow.PASS;
import static dev.lanner.conformance.FaultyProxy.Flow.STALL;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReconnectTest extends BehindProxy {
    @ParameterizedTest
    @CsvSource({
        AUTO_ACKNOWLEDGE + ", false",
        AUTO_ACKNOWLEDGE + ", true",
        SESSION_TRANSACTED + ", false",
        SESSION_TRANSACTED + ", true"
    })
    void sendOrCommitWhoseReplyIsLostSucceedsOnce(int mode, boolean restart) throws Exception {
        Session session = session(remote, mode);
        MessageProducer producer = session.createProducer(ORDERS);
        proxy.set(PASS, LOSE);
        var sending = begin(() -> {
            producer.send(session.createTextMessage("a"));
            if (mode == SESSION_TRANSACTED) {
                session.commit();
            }
        });
        await().until(() -> status().messages() == 1);
        Step fault = restart ? this::restart : proxy::cut;
        fault.run();
        sending.get();
        assertThat(drain()).containsExactly("a");
    }

    /** A pool does this when one thread closes a connection whose sessions others are using. */
    @Test
    void sendThatWaitsThroughARollbackStaysOutOfTheNextTransaction() throws Exception {
        Session session = session(remote, SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(ORDERS);
        proxy.downAndNoticed();
        var sending =
                begin(() -> producer.send(session.createTextMessage("late"))).blocked();
        session.rollback();
        proxy.up();
        assertFailure(sending.failure(), TransactionRolledBackException.class, ErrorCode.ROLLED_BACK);

        producer.send(session.createTextMessage("next"));
        session.commit();
        assertThat(drain()).containsExactly("next");
    }

    @Test
    void sendsThatNeverArrivedAreSentAgainInOrder() throws Exception {
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        proxy.set(LOSE, PASS);
        var completions = new Completions();
        String large = "x".repeat(600_000);
        producer.send(session.createTextMessage("a"), NON_PERSISTENT, 4, 0);
        producer.send(session.createTextMessage(large), completions);
        var sending = begin(() -> producer.send(session.createTextMessage("c"))).blocked();
        proxy.cut();
        sending.get();
        assertThat(drain().equals(List.of("a", large, "c"))).isTrue();
    }

    @Test
    void refusalThatWasLostIsStillReported() throws Exception {
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageProducer toDoomed = session.createProducer(create("doomed"));
        MessageProducer producer = session.createProducer(ORDERS);
        admin.delete(QueueName.parse("doomed"));
        proxy.set(PASS, LOSE);
        var completions = new Completions();
        toDoomed.send(session.createTextMessage("a"), completions);
        producer.send(session.createTextMessage("b"), completions);
        await().until(() -> status().messages() == 1);
        proxy.cut();
        session.close();
        assertThat(completions.outcomes).containsExactly("QUEUE_NOT_FOUND", "b");
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void commitThatNeverArrivedIsRolledBack() throws Exception {
        Session session = session(remote, SESSION_TRANSACTED);
        session.createProducer(ORDERS).send(session.createTextMessage("a"));
        proxy.set(LOSE, PASS);
        var commit = begin(session::commit).blocked();
        proxy.cut();
        assertFailure(commit.failure(), TransactionRolledBackException.class, ErrorCode.ROLLED_BACK);
        assertThat(drain()).isEmpty();
    }

    @Test
    void transactionThatLostWorkRollsBackWhatFollowedToo() throws Exception {
        Queue out = create("out");
        send("in");
        Session session = session(remote, SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        MessageProducer producer = session.createProducer(out);
        next(consumer);
        proxy.downAndNoticed();
        proxy.up();
        producer.send(session.createTextMessage("after"));
        assertFails(session::commit, TransactionRolledBackException.class, ErrorCode.ROLLED_BACK);

        Message again = next(consumer);
        assertThat(again.getJMSRedelivered()).isTrue();
        producer.send(again);
        session.commit();
        assertThat(drain(out)).containsExactly("in");
    }

    @Test
    void transactionWithNoWorkBeforeTheLossCommits() throws Exception {
        Session session = session(remote, SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(ORDERS);
        producer.send(session.createTextMessage("a"));
        session.commit();
        proxy.downAndNoticed();
        proxy.up();
        producer.send(session.createTextMessage("b"));
        session.commit();
        assertThat(drain()).containsExactly("a", "b");
    }

    @Test
    void lateAcknowledgeFailsAndRemovesNothingThatAnotherConsumerHolds() throws Exception {
        send("a");
        Message stale = next(session(remote, CLIENT_ACKNOWLEDGE).createConsumer(ORDERS));
        proxy.downAndNoticed();
        Session other = session(CLIENT_ACKNOWLEDGE);
        next(other.createConsumer(ORDERS));
        proxy.up();
        assertFails(stale::acknowledge, jakarta.jms.IllegalStateException.class, ErrorCode.ROLLED_BACK);
        other.close();
        assertThat(drain()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({PERSISTENT + ", false", PERSISTENT + ", true", NON_PERSISTENT + ", false"})
    void automaticAcknowledgementThatWasLostIsReplayed(int deliveryMode, boolean restart) throws Exception {
        send(ORDERS, deliveryMode, numbers(0, 100));
        MessageConsumer consumer = session(remote, AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        next(consumer, 10);
        // From here on the queue manager hears nothing, while the consumer uses up its read-ahead.
        proxy.set(LOSE, PASS);
        var rest = start(() -> {
            List<String> texts = new ArrayList<>();
            for (String text = ""; !text.equals("last"); texts.add(text)) {
                text = text(next(consumer));
            }
            return texts;
        });
        proxy.awaitLostRequest();
        rest.blocked();
        Step fault = restart ? this::restart : proxy::cut;
        fault.run();
        send("last");
        List<String> expected = new ArrayList<>(numbers(10, 100));
        expected.add("last");
        if (deliveryMode == PERSISTENT) {
            assertThat(rest.get()).isEqualTo(expected);
        } else {
            assertThat(rest.get()).isSubsetOf(expected).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void messageInARunningListenerDoesNotComeTwice(boolean outlastsTheReconnect) throws Exception {
        send("a", "b");
        List<String> seen = new CopyOnWriteArrayList<>();
        var gate = new CountDownLatch(1);
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        session.createConsumer(ORDERS).setMessageListener(listener(message -> {
            seen.add(text(message));
            pass(gate);
            if (outlastsTheReconnect) {
                session.createBrowser(ORDERS);
            }
        }));
        await().until(() -> !seen.isEmpty());
        proxy.downAndNoticed();
        gate.countDown();
        proxy.up();
        await().until(() -> status().messages() == 0);
        assertThat(seen).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void longMessageThatLostLinksCutShortKeepsItsPlaceAndItsAttempts(int deliveryMode) throws Exception {
        String longText = "x".repeat(1_000_000);
        send(ORDERS, deliveryMode, List.of(longText, "short"));
        MessageConsumer consumer = session(remote, AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        proxy.stallResponsesAfter(400_000);
        var receive = start(() -> consumer.receive());
        for (int cutsLeft = QueueSettings.DEFAULT.immediateRetries() + 2; cutsLeft > 0; cutsLeft--) {
            proxy.awaitStalledResponses();
            if (cutsLeft > 1) {
                proxy.stallResponsesAfter(400_000);
            }
            proxy.cut();
        }

        Message first = receive.get();
        assertThat(text(first)).hasSameSizeAs(longText);
        assertThat(first.getIntProperty("JMSXDeliveryCount")).isEqualTo(2);
        assertThat(text(next(consumer))).isEqualTo("short");
    }

    @Test
    void callThatCouldNotStartIsUnavailableAndNeverSentLater() throws Exception {
        Session session = session(factory(proxy.url() + "?timeout=1s"), AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        proxy.downAndNoticed();
        assertFails(() -> producer.send(session.createTextMessage("a")), JMSException.class, ErrorCode.UNAVAILABLE);
        assertThat(consumer.receive(10)).isNull();
        assertFails(consumer::receiveNoWait, JMSException.class, ErrorCode.UNAVAILABLE);
        proxy.up();
        send("b");
        assertThat(text(next(consumer))).isEqualTo("b");
        assertThat(drain()).isEmpty();
    }

    @Test
    void callThatIsNotAnsweredHasAnUnknownOutcomeAndIsNotRepeated() throws Exception {
        Session session = session(factory(proxy.url() + "?timeout=1s"), AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        proxy.set(LOSE, PASS);
        assertFails(() -> producer.send(session.createTextMessage("a")), JMSException.class, ErrorCode.OUTCOME_UNKNOWN);
        proxy.cut();
        send("b");
        await().ignoreExceptions().until(() -> session.createBrowser(ORDERS) != null);
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void closeThatTimesOutThrowsForUnconfirmedExpressSends() throws Exception {
        Session session = session(factory(proxy.url() + "?timeout=1s"), AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        proxy.set(LOSE, PASS);
        producer.send(session.createTextMessage("a"), NON_PERSISTENT, 4, 0);

        assertFails(session::close, JMSException.class, ErrorCode.OUTCOME_UNKNOWN);
        assertIllegalState(session::createMessage);
    }

    @Test
    void outcomeIsUnknownWhenAnotherQueueManagerAnswers() throws Exception {
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        Queue temporary = session.createTemporaryQueue();
        MessageConsumer consumer = session.createConsumer(temporary);
        proxy.set(PASS, LOSE);
        var sending = begin(() -> producer.send(session.createMessage())).blocked();
        restart("second");
        assertFailure(sending.failure(), JMSException.class, ErrorCode.OUTCOME_UNKNOWN);

        session.createProducer(temporary).send(session.createTextMessage("a"));
        assertThat(text(next(consumer))).isEqualTo("a");
    }

    @Test
    void writeThatCannotProceedEndsInTimeAndTheConnectionRecovers() throws Exception {
        Session session = session(factory(proxy.url() + "?timeout=1s"), AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        BytesMessage large = session.createBytesMessage();
        large.writeBytes(new byte[30_000_000]);
        proxy.set(STALL, PASS);
        assertFailure(begin(() -> producer.send(large)).failure(), JMSException.class, ErrorCode.OUTCOME_UNKNOWN);
        await().ignoreExceptions().until(() -> session.createBrowser(ORDERS) != null);
        assertThat(status().messages()).isZero();
    }

    @Test
    void closeWhileDownDoesNotWaitWhenNothingIsOutstanding() throws Exception {
        Connection connection = closeLater(factory(proxy.url() + "?timeout=10m").createConnection());
        connection.start();
        Session session = connection.createSession(SESSION_TRANSACTED);
        session.createProducer(ORDERS).send(session.createMessage());
        MessageConsumer consumer = connection.createSession().createConsumer(ORDERS);
        MessageProducer producer = connection.createSession().createProducer(ORDERS);
        Message message = session.createMessage();
        proxy.downAndNoticed();
        var receive = start(() -> consumer.receive()).blocked();
        var sending = begin(() -> producer.send(message)).blocked();
        begin(connection::close).get();
        assertThat(receive.get()).isNull();
        assertFailure(sending.failure(), jakarta.jms.IllegalStateException.class, ErrorCode.CLOSED);
    }

    @Test
    void listenerClientIdAndTemporaryQueueOutliveARestart() throws Exception {
        Connection connection = closeLater(remote.createConnection());
        connection.setClientID("till");
        Session session = connection.createSession();
        Queue temporary = session.createTemporaryQueue();
        List<String> seen = new CopyOnWriteArrayList<>();
        session.createConsumer(temporary).setMessageListener(listener(message -> seen.add(text(message))));
        connection.start();
        restart();
        send(temporary, PERSISTENT, List.of("a"));
        await().until(() -> seen.equals(List.of("a")));
        assertThatThrownBy(() -> connection().setClientID("till")).isInstanceOf(InvalidClientIDException.class);
    }

    @Test
    void messageHeldAtARestartComesBackFlagged() throws Exception {
        send("a");
        next(session(remote, CLIENT_ACKNOWLEDGE).createConsumer(ORDERS));
        restart();
        assertThat(next(session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS)).getJMSRedelivered())
                .isTrue();
    }

    @Test
    void lastingOutageBacksOffAndIsLoggedOnce() throws Exception {
        List<String> warnings = logAboutProxy();
        closeLater(remote.createConnection());
        long started = System.nanoTime();
        proxy.down();
        await().until(() -> proxy.accepted() > 5);
        assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThan(Duration.ofMillis(600));
        assertThat(warnings).hasSize(1);
    }
}
