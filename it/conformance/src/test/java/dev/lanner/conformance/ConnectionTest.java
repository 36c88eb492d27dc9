package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("counts threads")
class ConnectionTest extends OnEachTransport {
    @Test
    void newConnectionSendsButDeliversNothingUntilStarted() throws Exception {
        Connection connection = connection();
        Session session = connection.createSession();
        session.createProducer(ORDERS).send(session.createTextMessage("a"));
        MessageConsumer consumer = session.createConsumer(ORDERS);
        assertThat(consumer.receiveNoWait()).isNull();
        assertThat(consumer.receive(20)).isNull();

        var receive = start(() -> consumer.receive()).blocked();
        connection.start();
        connection.start();
        assertThat(text(receive.get())).isEqualTo("a");
    }

    @Test
    void stopWaitsForAListenerThatCanStillSend() throws Exception {
        Queue replies = create("replies");
        send("a", "b");
        Connection connection = connection();
        Session session = connection.createSession();
        var entered = new CountDownLatch(1);
        var gate = new CountDownLatch(1);
        session.createConsumer(ORDERS).setMessageListener(listener(message -> {
            entered.countDown();
            pass(gate);
            session.createProducer(replies).send(message);
        }));
        connection.start();
        pass(entered);

        var stop = begin(connection::stop).blocked();
        gate.countDown();
        stop.get();
        connection.stop();
        assertThat(drain(replies)).containsExactly("a");
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void stoppedConnectionHoldsNoReadAhead() throws Exception {
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 500));
        Connection connection = connection();
        connection.start();
        MessageConsumer consumer = connection.createSession().createConsumer(ORDERS);
        next(consumer, 100);
        connection.stop();
        await().until(() -> status().held() == 0);
        assertThat(consumer.receiveNoWait()).isNull();
        connection.start();
        assertThat(counted(next(consumer))).isEqualTo("100#1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "session", "connection"})
    void closeFromAnotherThreadEndsABlockedReceive(String what) throws Exception {
        Connection connection = connection();
        connection.start();
        Session session = connection.createSession();
        MessageConsumer consumer = session.createConsumer(ORDERS);
        var receive = start(() -> consumer.receive(0)).blocked();
        Map.<String, AutoCloseable>of("consumer", consumer, "session", session, "connection", connection)
                .get(what)
                .close();
        assertThat(receive.get()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "session", "connection"})
    void closeWaitsForARunningListenerWhoseMessageIsThenAcknowledged(String what) throws Exception {
        Queue replies = create("replies");
        send("a", "b");
        Connection connection = connection();
        Session session = connection.createSession();
        MessageConsumer consumer = session.createConsumer(ORDERS);
        var entered = new CountDownLatch(1);
        var gate = new CountDownLatch(1);
        consumer.setMessageListener(listener(message -> {
            entered.countDown();
            pass(gate);
            session.createProducer(replies).send(message);
        }));
        connection.start();
        pass(entered);

        AutoCloseable target = Map.<String, AutoCloseable>of(
                        "consumer", consumer, "session", session, "connection", connection)
                .get(what);
        var close = begin(target::close).blocked();
        gate.countDown();
        close.get();
        assertThat(drain(replies)).containsExactly("a");
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void listenerCannotStopOrCloseWhatItRunsOn() throws Exception {
        send("a");
        Connection connection = connection();
        Session session = connection.createSession();
        List<Throwable> thrown = new CopyOnWriteArrayList<>();
        session.createConsumer(ORDERS).setMessageListener(message -> {
            thrown.add(catchThrowable(connection::stop));
            thrown.add(catchThrowable(connection::close));
            thrown.add(catchThrowable(session::close));
        });
        connection.start();
        await().until(() -> thrown.size() == 3);
        assertThat(thrown).allMatch(jakarta.jms.IllegalStateException.class::isInstance);
    }

    @Test
    void listenerMayCloseItsOwnConsumer() throws Exception {
        send("a", "b");
        MessageConsumer consumer = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        consumer.setMessageListener(listener(message -> consumer.close()));
        await().until(() -> status().messages() == 1 && status().consumers() == 0);
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void closeRollsBackAndAcknowledgesNothing() throws Exception {
        send("a", "b");
        Session transacted = session(SESSION_TRANSACTED);
        Session manual = session(CLIENT_ACKNOWLEDGE);
        next(transacted.createConsumer(ORDERS));
        transacted.createProducer(ORDERS).send(transacted.createTextMessage("never"));
        next(manual.createConsumer(ORDERS));
        transacted.close();
        manual.close();

        MessageConsumer consumer = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        assertThat(List.of(counted(next(consumer)), counted(next(consumer)))).containsExactly("a#2", "b#2");
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void afterCloseOnlyCloseAndMessagesWork() throws Exception {
        send("a");
        Connection connection = connection();
        connection.start();
        Session session = connection.createSession(CLIENT_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        QueueBrowser browser = session.createBrowser(ORDERS);
        Message message = next(consumer);
        connection.close();

        for (AutoCloseable closed : List.of(connection, session, producer, consumer, browser)) {
            closed.close();
        }
        assertThat(text(message)).isEqualTo("a");
        List.<Step>of(
                        message::acknowledge,
                        connection::start,
                        connection::stop,
                        connection::createSession,
                        connection::getClientID,
                        connection::getMetaData,
                        session::createMessage,
                        session::recover,
                        session::createTemporaryQueue,
                        () -> session.createConsumer(ORDERS),
                        () -> producer.send(message),
                        producer::getPriority,
                        consumer::receive,
                        consumer::getMessageSelector,
                        browser::getEnumeration)
                .forEach(Fixture::assertIllegalState);
    }

    @Test
    void listenersOfASessionRunOneAtATimeAndEachGetsItsTurn() throws Exception {
        Queue other = create("other");
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 300));
        send(other, DeliveryMode.NON_PERSISTENT, numbers(0, 300));
        Session session = session(AUTO_ACKNOWLEDGE);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        List<String> first = new CopyOnWriteArrayList<>();
        List<String> second = new CopyOnWriteArrayList<>();
        MessageProducer echo = session.createProducer(ORDERS);
        session.createConsumer(ORDERS).setMessageListener(listener(message -> {
            threads.add(Thread.currentThread());
            first.add(text(message));
            if (second.size() < 300) {
                echo.send(message); // This queue never runs dry while the other has messages.
            }
        }));
        session.createConsumer(other).setMessageListener(listener(message -> {
            threads.add(Thread.currentThread());
            second.add(text(message));
        }));
        await().until(() -> first.size() >= 300 && second.size() == 300);
        session.close();
        assertThat(first.subList(0, 300)).isEqualTo(numbers(0, 300));
        assertThat(second).isEqualTo(numbers(0, 300));
        assertThat(threads).hasSize(1).noneMatch(Thread::isDaemon);
    }

    @Test
    void quietListenerOfABlockedSessionLeavesItsMessageToAnotherAndIsServedAgainLater() throws Exception {
        Queue other = create("other");
        Session session = session(AUTO_ACKNOWLEDGE);
        List<String> seen = new CopyOnWriteArrayList<>();
        var released = new CountDownLatch(1);
        session.createConsumer(other).setMessageListener(listener(message -> seen.add(text(message))));
        session.createConsumer(ORDERS).setMessageListener(listener(message -> {
            seen.add(text(message));
            released.await();
        }));
        try {
            send(ORDERS, DeliveryMode.PERSISTENT, List.of("blocks"));
            await().until(() -> seen.contains("blocks"));
            send(other, DeliveryMode.PERSISTENT, List.of("meanwhile"));
            try (MessageConsumer rival = session(AUTO_ACKNOWLEDGE).createConsumer(other)) {
                Message taken = rival.receive(60_000);
                assertThat(text(taken)).isEqualTo("meanwhile");
                assertThat(taken.getJMSRedelivered()).isFalse();
            }
        } finally {
            released.countDown();
        }
        send(other, DeliveryMode.PERSISTENT, List.of("later"));
        await().untilAsserted(() -> assertThat(seen).containsExactly("blocks", "later"));
    }

    @Test
    void manySessionsShareOneConnection() throws Exception {
        Connection connection = connection();
        connection.start();
        List<Background<List<String>>> workers = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            int mode = i % 2 == 0 ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
            workers.add(start(() -> {
                Session session = connection.createSession();
                Queue own = session.createTemporaryQueue();
                MessageProducer producer = session.createProducer(own);
                MessageConsumer consumer = session.createConsumer(own);
                List<String> texts = new ArrayList<>();
                for (String number : numbers(0, 200)) {
                    producer.send(session.createTextMessage(number), mode, 4, 0);
                    texts.add(text(next(consumer)));
                }
                return texts;
            }));
        }
        for (var worker : workers) {
            assertThat(worker.get()).isEqualTo(numbers(0, 200));
        }
    }

    @Test
    void exceptionListenerHearsThatAListenersQueueIsGone() throws Exception {
        Connection connection = connection();
        var heard = new CompletableFuture<JMSException>();
        connection.setExceptionListener(heard::complete);
        connection.createSession().createConsumer(ORDERS).setMessageListener(message -> {});
        connection.start();
        admin.delete(QueueName.parse("orders"));
        await().until(heard::isDone);
        assertFailure(heard.get(), InvalidDestinationException.class, ErrorCode.QUEUE_DELETED);
    }

    @Test
    void exceptionListenerIsCalledOneFailureAtATime() throws Exception {
        Connection connection = connection();
        List<String> calls = new CopyOnWriteArrayList<>();
        connection.setExceptionListener(failure -> {
            calls.add("in");
            admin.list(); // A round trip, in which an overlap would show.
            calls.add("out");
        });
        for (int i = 0; i < 3; i++) {
            connection.createSession().createConsumer(ORDERS).setMessageListener(message -> {});
        }
        connection.start();
        admin.delete(QueueName.parse("orders"));
        await().until(() -> calls.size() == 6);
        assertThat(calls).containsExactly("in", "out", "in", "out", "in", "out");
    }

    @Test
    void failureThatACallThrowsIsNotAlsoReported() throws Exception {
        Connection connection = connection();
        List<JMSException> heard = new CopyOnWriteArrayList<>();
        connection.setExceptionListener(heard::add);
        connection.start();
        MessageConsumer consumer = connection.createSession().createConsumer(ORDERS);
        var receive = start(() -> consumer.receive()).blocked();
        admin.delete(QueueName.parse("orders"));
        assertFailure(receive.failure(), InvalidDestinationException.class, ErrorCode.QUEUE_DELETED);
        connection.close();
        assertThat(heard).isEmpty();
    }

    @Test
    void clientIdIsSetOnceFirstAndByOneConnectionAtATime() throws Exception {
        Connection first = closeLater(factory(url + "?clientId=till").createConnection());
        assertThat(first.getClientID()).isEqualTo("till");
        assertIllegalState(() -> first.setClientID("other"));

        Connection second = connection();
        assertFails(() -> second.setClientID("till"), InvalidClientIDException.class, ErrorCode.CLIENT_ID_IN_USE);
        first.close();
        second.setClientID("till");

        Connection used = connection();
        used.createSession();
        assertIllegalState(() -> used.setClientID("late"));
    }

    @Test
    void missingQueueShowsNearNamesAndAFixThatWorks() throws Exception {
        Session session = session(AUTO_ACKNOWLEDGE);
        Queue typo = session.createQueue("ordres");
        String fix = transport.equals("tcp") ? "lanner queue create ordres --url " + url : "createQueues=true";
        for (Step step : List.<Step>of(
                () -> session.createProducer(typo),
                () -> session.createProducer(null).send(typo, session.createMessage()),
                () -> session.createProducer(null)
                        .send(typo, session.createMessage(), DeliveryMode.NON_PERSISTENT, 4, 0),
                () -> session.createConsumer(typo),
                () -> session.createBrowser(typo))) {
            Throwable thrown = catchThrowable(step::run);
            assertFailure(thrown, InvalidDestinationException.class, ErrorCode.QUEUE_NOT_FOUND);
            assertThat(thrown).hasMessageContainingAll("orders", fix);
            assertThat(thrown.getCause()).isNotNull().isSameAs(((JMSException) thrown).getLinkedException());
        }

        closeLater(factory(url + "?createQueues=true").createContext("anyone", "anything"))
                .createProducer()
                .send(typo, "a");
        assertThat(drain(typo)).containsExactly("a");
    }

    @Test
    void badArgumentsAreRefused() throws Exception {
        Connection connection = connection();
        Session session = connection.createSession();
        assertFails(() -> session.createQueue("a,b"), InvalidDestinationException.class, ErrorCode.INVALID_QUEUE_NAME);
        assertFails(
                () -> session.createConsumer(ORDERS, "a ="),
                InvalidSelectorException.class,
                ErrorCode.INVALID_SELECTOR);
        assertFails(
                () -> session.createBrowser(ORDERS, "a ="), InvalidSelectorException.class, ErrorCode.INVALID_SELECTOR);
        assertFails(() -> connection.createSession(7), JMSException.class, ErrorCode.INVALID_ARGUMENT);
        assertThatThrownBy(() -> session.createConsumer(null)).isInstanceOf(InvalidDestinationException.class);
        assertThat(connection.getMetaData().getJMSVersion()).isEqualTo("3.1");
    }

    @Test
    void interruptEndsAReceiveButBreaksNothing() throws Exception {
        Session session = session(SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(ORDERS);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        producer.send(session.createTextMessage("a"));
        var receive = start(() -> consumer.receive()).blocked();
        receive.thread().interrupt();
        assertFailure(receive.failure(), JMSException.class, ErrorCode.INTERRUPTED);

        Thread.currentThread().interrupt();
        producer.send(session.createTextMessage("b"));
        session.commit();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(next(consumer, 2)).containsExactly("a", "b");
    }

    @Test
    void closeEndsEveryThreadOfTheConnection() throws Exception {
        var group = new ThreadGroup("connection");
        var work = new FutureTask<>(() -> {
            try (Connection connection = factory.createConnection()) {
                Session session = connection.createSession();
                var received = new CountDownLatch(1);
                connection.createSession().createConsumer(ORDERS).setMessageListener(message -> received.countDown());
                connection.start();
                session.createProducer(ORDERS).send(session.createMessage(), new Completions());
                pass(received);
                return group.activeCount();
            }
        });
        new Thread(group, work).start();
        assertThat(work.get()).isGreaterThan(2);
        await().atMost(Duration.ofSeconds(4)).until(() -> group.activeCount() == 0);
    }
}
