package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.QueueManager;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendingTest extends OnEachTransport {
    private Session session;
    private MessageProducer producer;
    private MessageConsumer consumer;

    @BeforeEach
    void openSession() throws JMSException {
        session = session(AUTO_ACKNOWLEDGE);
        producer = session.createProducer(ORDERS);
        consumer = session.createConsumer(ORDERS);
    }

    @Test
    void sendSetsTheHeadersOnTheCallersMessageAndTheyArrive() throws Exception {
        Message sent = session.createMessage();
        sent.setJMSMessageID("mine");
        sent.setJMSExpiration(1);
        long before = System.currentTimeMillis();
        producer.send(sent, NON_PERSISTENT, 7, 600_000);

        for (Message message : List.of(sent, next(consumer))) {
            assertThat(message.getJMSMessageID()).startsWith("ID:").isEqualTo(sent.getJMSMessageID());
            assertThat(message.getJMSDestination()).isEqualTo(ORDERS);
            assertThat(message.getJMSDeliveryMode()).isEqualTo(NON_PERSISTENT);
            assertThat(message.getJMSPriority()).isEqualTo(7);
            assertThat(message.getJMSTimestamp()).isBetween(before, System.currentTimeMillis());
            assertThat(message.getJMSDeliveryTime()).isEqualTo(message.getJMSTimestamp());
            assertThat(message.getJMSExpiration()).isEqualTo(message.getJMSTimestamp() + 600_000);
        }
        producer.send(sent);
        assertThat(next(consumer).getJMSExpiration()).isZero();
    }

    @Test
    void tenPrioritiesArriveUnchangedAndMostUrgentFirst() throws Exception {
        for (int priority = 0; priority <= 9; priority++) {
            producer.send(session.createMessage(), PERSISTENT, priority, 0);
        }
        for (int priority = 9; priority >= 0; priority--) {
            assertThat(next(consumer).getJMSPriority()).isEqualTo(priority);
        }
    }

    @Test
    void sendTakesASnapshot() throws Exception {
        Session transacted = session(SESSION_TRANSACTED);
        TextMessage message = session.createTextMessage("a");
        transacted.createProducer(ORDERS).send(message);
        message.setText("b");
        transacted.commit();
        producer.send(message);
        assertThat(next(consumer, 2)).containsExactly("a", "b");
    }

    @Test
    void anotherProvidersMessageAndQueueAreAccepted() throws Exception {
        TextMessage inner = session.createTextMessage("a");
        inner.setIntProperty("cups", 2);
        var foreign = (TextMessage) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TextMessage.class},
                (proxy, method, arguments) -> method.invoke(inner, arguments));
        Queue foreignQueue = () -> "orders";
        session.createProducer(foreignQueue).send(foreign);

        Message received = next(consumer);
        assertThat(((TextMessage) received).getText()).isEqualTo("a");
        assertThat(received.getIntProperty("cups")).isEqualTo(2);
        assertThat(received.getJMSMessageID()).isEqualTo(foreign.getJMSMessageID());
    }

    @Test
    void lifetimeCountsFromTheSendNotTheCommit() throws Exception {
        Session transacted = session(SESSION_TRANSACTED);
        MessageProducer inTransaction = transacted.createProducer(ORDERS);
        Message brief = transacted.createTextMessage("brief");
        inTransaction.send(brief, PERSISTENT, 4, 300);
        inTransaction.send(transacted.createTextMessage("lasting"));
        await().until(() -> System.currentTimeMillis() > brief.getJMSExpiration() + 290);
        transacted.commit();
        assertThat(drain()).containsExactly("lasting");
    }

    @Test
    void delayedMessageIsHiddenUntilItIsDue() throws Exception {
        producer.setDeliveryDelay(600_000);
        producer.send(session.createTextMessage("late"));
        assertThat(session.createBrowser(ORDERS).getEnumeration().hasMoreElements())
                .isFalse();
        assertThat(consumer.receiveNoWait()).isNull();

        producer.setDeliveryDelay(100);
        producer.send(session.createTextMessage("soon"));
        Message message = next(consumer);
        assertThat(text(message)).isEqualTo("soon");
        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(message.getJMSDeliveryTime());
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void orderHoldsAcrossSynchronousAndAsynchronousSends(int mode) throws Exception {
        producer.setDeliveryMode(mode);
        var completions = new Completions();
        List<String> asynchronous = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            Message message = session.createTextMessage("" + i);
            if (i % 7 == 0) {
                producer.send(message);
            } else {
                producer.send(message, completions);
                asynchronous.add("" + i);
            }
        }
        producer.close();
        assertThat(completions.outcomes).isEqualTo(asynchronous);
        assertThat(completions.threads).hasSize(1).doesNotContain(Thread.currentThread());
        assertThat(status().messages()).isEqualTo(300);
        assertThat(next(consumer, 300)).isEqualTo(numbers(0, 300));
    }

    @Test
    void longRunOfExpressMessagesArrivesInOrderWithDistinctIds() throws Exception {
        int count = Response.Welcome.ID_BLOCK + 1_000;
        MessageConsumer remote = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        var sending = begin(() -> {
            for (String number : numbers(0, count)) {
                producer.send(session.createTextMessage(number), NON_PERSISTENT, 4, 0);
            }
        });
        Set<String> ids = new HashSet<>();
        for (String number : numbers(0, count)) {
            Message message = next(remote);
            assertThat(text(message)).isEqualTo(number);
            ids.add(message.getJMSMessageID());
        }
        sending.get();
        assertThat(ids).hasSize(count);
        await().until(() -> status().messages() == 0);
    }

    @Test
    void transactionMayBeLongerThanTheSendWindow() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 10_000));
        Session transacted = session(SESSION_TRANSACTED);
        assertThat(next(transacted.createConsumer(ORDERS), 10_000)).isEqualTo(numbers(0, 10_000));
        transacted.commit();
        assertThat(status().messages()).isZero();
    }

    @Test
    void producerRefusesWrongArguments() throws Exception {
        Message message = session.createMessage();
        assertThatThrownBy(() -> producer.send(ORDERS, message)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> session.createProducer(null).send(message))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> producer.send(message, null)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> session.createProducer(null).send(null, message))
                .isInstanceOf(InvalidDestinationException.class);
        for (Step step : List.<Step>of(
                () -> producer.setPriority(10),
                () -> producer.setDeliveryMode(0),
                () -> producer.setTimeToLive(-1),
                () -> producer.setDeliveryDelay(-1),
                () -> producer.send(message, PERSISTENT, -1, 0))) {
            assertFails(step, JMSException.class, ErrorCode.INVALID_ARGUMENT);
        }
        assertThat(drain()).isEmpty();
    }

    @Test
    void asynchronousFailureComesInItsTurnAndASendThatThrowsHasNoCallback() throws Exception {
        Queue doomed = create("doomed");
        MessageProducer toDoomed = session.createProducer(doomed);
        admin.delete(QueueName.parse("doomed"));
        var completions = new Completions();
        producer.send(session.createTextMessage("a"), completions);
        toDoomed.send(session.createTextMessage("b"), completions);
        assertThatThrownBy(() -> session.createProducer(null).send(queue("none"), session.createMessage(), completions))
                .isInstanceOf(InvalidDestinationException.class);
        producer.send(session.createTextMessage("c"), completions);
        session.close();
        assertThat(completions.outcomes).containsExactly("a", "QUEUE_NOT_FOUND", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "rollback", "producer", "session", "connection"})
    void endingWaitsForCallbacksAndIsRefusedInsideOne(String what) throws Exception {
        Connection connection = connection();
        Session transacted = connection.createSession(SESSION_TRANSACTED);
        MessageProducer own = transacted.createProducer(ORDERS);
        Step ending = Map.<String, Step>of(
                        "commit", transacted::commit,
                        "rollback", transacted::rollback,
                        "producer", own::close,
                        "session", transacted::close,
                        "connection", connection::close)
                .get(what);
        var inside = new CompletableFuture<Throwable>();
        var gate = new CompletableFuture<Void>();
        own.send(transacted.createMessage(), new Completions() {
            @Override
            public void onCompletion(Message message) {
                inside.complete(catchThrowable(ending::run));
                gate.join();
            }
        });
        var outside = begin(ending).blocked();
        gate.complete(null);
        outside.get();
        assertThat(inside.join()).isInstanceOf(jakarta.jms.IllegalStateException.class);
    }

    @Test
    void refusedExpressSendIsReportedByTheClose() throws Exception {
        MessageProducer toDoomed = session.createProducer(create("doomed"));
        admin.delete(QueueName.parse("doomed"));
        toDoomed.send(session.createMessage(), NON_PERSISTENT, 4, 0);
        assertFails(session::close, InvalidDestinationException.class, ErrorCode.QUEUE_NOT_FOUND);
        assertIllegalState(session::createMessage);
    }

    @Test
    void refusedExpressSendIsReportedOnceByTheNextSend() throws Exception {
        MessageProducer toDoomed = session.createProducer(create("doomed"));
        admin.delete(QueueName.parse("doomed"));
        toDoomed.send(session.createMessage(), NON_PERSISTENT, 4, 0);
        session.createBrowser(ORDERS); // A round trip, so that the refusal has arrived.
        assertThatThrownBy(() -> producer.send(session.createTextMessage("a")))
                .hasMessageContainingAll("not sent", "earlier", "doomed");
        producer.send(session.createTextMessage("b"));
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void refusedExpressSendGoesToTheExceptionListenerIfThereIsOne() throws Exception {
        Connection connection = connection();
        var heard = new CompletableFuture<JMSException>();
        connection.setExceptionListener(heard::complete);
        MessageProducer own = connection.createSession().createProducer(ORDERS);
        admin.delete(QueueName.parse("orders"));
        own.send(session.createMessage(), NON_PERSISTENT, 4, 0);
        await().until(heard::isDone);
        assertFailure(heard.get(), InvalidDestinationException.class, ErrorCode.QUEUE_NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void longMessagesAreBrowsedAndReceivedWhole(int mode) throws Exception {
        List<byte[]> bodies = new ArrayList<>();
        for (int size : new int[] {EncodedMessage.PART_BYTES_MAX, 1, 3_000_000, 70_000}) {
            byte[] body = new byte[size];
            new Random(size).nextBytes(body);
            bodies.add(body);
            BytesMessage message = session.createBytesMessage();
            message.writeBytes(body);
            producer.send(message, mode, 4, 0);
        }
        Enumeration<?> browsed = session.createBrowser(ORDERS).getEnumeration();
        for (byte[] body : bodies) {
            assertThat(Arrays.mismatch(((Message) browsed.nextElement()).getBody(byte[].class), body))
                    .isEqualTo(-1);
        }
        for (byte[] body : bodies) {
            assertThat(Arrays.mismatch(next(consumer).getBody(byte[].class), body))
                    .isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void bodyOverTheLimitIsRefusedAtOnce(int mode) throws Exception {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(new byte[QueueManager.DEFAULT_MESSAGE_BYTES_MAX + 1]);
        assertFails(
                () -> producer.send(message, mode, 4, 0),
                ResourceAllocationException.class,
                ErrorCode.MESSAGE_TOO_LARGE);
    }
}
