package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import jakarta.jms.BytesMessage;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextTest extends OnEachTransport {
    @Test
    void connectionClosesWithTheLastContextAndClosingTwiceCountsOnce() {
        JMSContext first = context(AUTO_ACKNOWLEDGE);
        JMSContext second = closeLater(first.createContext(AUTO_ACKNOWLEDGE));
        Queue temporary = first.createTemporaryQueue();
        first.close();
        first.close();
        assertThatThrownBy(first::createProducer).isInstanceOf(IllegalStateRuntimeException.class);

        second.createProducer().send(temporary, "a");
        assertThat(second.createConsumer(temporary).receiveBodyNoWait(String.class))
                .isEqualTo("a");
        second.close();
        assertThatThrownBy(() -> context(AUTO_ACKNOWLEDGE).createProducer().send(temporary, "b"))
                .isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    @Test
    void clientIdComesFirstAndAutoStartCanBeTurnedOff() {
        send("a");
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        context.setClientID("till");
        context.setAutoStart(false);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        assertThat(consumer.receiveNoWait()).isNull();
        context.start();
        assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("a");
        assertThatThrownBy(() -> context(AUTO_ACKNOWLEDGE).setClientID("till"))
                .isInstanceOf(InvalidClientIDRuntimeException.class);
    }

    @Test
    void listenerCannotCloseItsOwnContext() {
        send("a");
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        var thrown = new CompletableFuture<Throwable>();
        context.createConsumer(ORDERS).setMessageListener(message -> thrown.complete(catchThrowable(context::close)));
        await().until(thrown::isDone);
        assertThat(thrown.join()).isInstanceOf(IllegalStateRuntimeException.class);
        assertThat(context.getSessionMode()).isEqualTo(AUTO_ACKNOWLEDGE);
    }

    @Test
    void producerOverridesTheMessagesHeadersAndProperties() throws Exception {
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        Message message = context.createMessage();
        message.setJMSType("own");
        message.setJMSCorrelationID("own");
        message.setStringProperty("shop", "own");
        message.setIntProperty("kept", 1);
        context.createProducer()
                .setJMSType("order")
                .setJMSCorrelationID("7")
                .setJMSReplyTo(queue("replies"))
                .setProperty("shop", 12)
                .setPriority(8)
                .send(ORDERS, message);

        Message received = context.createConsumer(ORDERS).receiveNoWait();
        assertThat(received.getJMSType()).isEqualTo("order");
        assertThat(received.getJMSCorrelationID()).isEqualTo("7");
        assertThat(received.getJMSReplyTo()).isEqualTo(queue("replies"));
        assertThat(received.getObjectProperty("shop")).isEqualTo(12);
        assertThat(received.getIntProperty("kept")).isEqualTo(1);
        assertThat(received.getJMSPriority()).isEqualTo(8);
        assertThatThrownBy(() -> context.createProducer().setProperty("a", 1).send(ORDERS, received))
                .isInstanceOf(MessageNotWriteableRuntimeException.class);
    }

    @Test
    void eachKindOfBodyTravelsAndANullOneIsAnEmptyMessageOfThatKind() {
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        JMSProducer producer = context.createProducer();
        producer.send(ORDERS, "Tee für 二")
                .send(ORDERS, new byte[] {1, 2})
                .send(ORDERS, Map.<String, Object>of("cups", 2))
                .send(ORDERS, Duration.ofMinutes(3));
        assertThat(consumer.receiveBody(String.class)).isEqualTo("Tee für 二");
        assertThat(consumer.receiveBody(byte[].class, PATIENCE_MILLIS)).containsExactly(1, 2);
        assertThat((Object) consumer.receiveBody(Map.class)).isEqualTo(Map.of("cups", 2));
        assertThat(consumer.receiveBody(Duration.class)).hasMinutes(3);

        producer.send(ORDERS, (String) null)
                .send(ORDERS, (byte[]) null)
                .send(ORDERS, (Map<String, Object>) null)
                .send(ORDERS, (Serializable) null);
        for (Class<?> kind : List.of(TextMessage.class, BytesMessage.class, MapMessage.class, ObjectMessage.class)) {
            assertThat(consumer.receiveNoWait()).isInstanceOf(kind);
        }
        assertThatThrownBy(() -> producer.send(ORDERS, (Message) null))
                .isInstanceOf(MessageFormatRuntimeException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {AUTO_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE})
    void failedReceiveBodyLeavesTheMessageNextAndUncounted(int mode) throws Exception {
        JMSContext context = context(mode);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        StreamMessage stream = context.createStreamMessage();
        stream.writeInt(1);
        List<Message> messages =
                List.of(context.createTextMessage("a"), context.createTextMessage(), context.createMessage(), stream);
        messages.forEach(message -> context.createProducer().send(ORDERS, message));
        for (Message sent : messages) {
            assertThatThrownBy(() -> consumer.receiveBodyNoWait(byte[].class))
                    .isInstanceOf(MessageFormatRuntimeException.class);
            Message received = consumer.receiveNoWait();
            assertThat(received.getJMSMessageID()).isEqualTo(sent.getJMSMessageID());
            assertThat(received.getJMSRedelivered()).isFalse();
        }
    }

    @Test
    void failedReceiveBodyCountsAsDeliveredWhenAcknowledgementIsByHand() throws Exception {
        send("a", "b");
        JMSContext context = context(CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        assertThatThrownBy(() -> consumer.receiveBody(byte[].class)).isInstanceOf(MessageFormatRuntimeException.class);
        assertThat(consumer.receiveBody(String.class)).isEqualTo("b");
        context.recover();
        assertThat(counted(consumer.receive(PATIENCE_MILLIS))).isEqualTo("a#2");
        context.acknowledge();
        assertThat(drain()).containsExactly("b");
    }
}
