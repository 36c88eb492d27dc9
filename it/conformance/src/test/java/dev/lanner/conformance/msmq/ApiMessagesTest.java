package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_OPERATION;
import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.wire.Reason;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageType;
import dev.lanner.msmq.format.ActiveXMessageFormatter;
import dev.lanner.msmq.format.BodyFormatException;
import dev.lanner.msmq.format.XmlMessageFormatter;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApiMessagesTest extends ApiFixture {
    public record Order(int number, String city) implements Serializable {}

    @Test
    void carriesEveryPropertyThatASenderSets() {
        MessageQueue receipts = queues.create("receipts");
        Message sent = new Message("a");
        sent.setLabel("Label");
        sent.setPriority(MessagePriority.HIGH);
        sent.setRecoverable(false);
        sent.setAppSpecific(-7);
        sent.setExtension(new byte[] {1, 2});
        sent.setCorrelationId("any text");
        sent.setAcknowledgeType(AcknowledgeTypes.FULL_RECEIVE);
        sent.setAdministrationQueue(receipts);
        sent.setResponseQueue(ledger);
        sent.setUseDeadLetterQueue(true);
        sent.setUseJournalQueue(true);
        sent.setTimeToBeReceived(Duration.ofHours(1));
        sent.setTimeToReachQueue(Duration.ofMinutes(1));
        sent.setProperty("region", "north");
        assertThat(sent.getId()).isEmpty();
        orders.send(sent);

        Message read = orders.receive();
        assertThat(read.getId()).isEqualTo(sent.getId()).startsWith(queues.getMachineId(".") + "\\");
        assertThat(read.getLabel()).isEqualTo("Label");
        assertThat(read.getPriority()).isEqualTo(MessagePriority.HIGH);
        assertThat(read.isRecoverable()).isFalse();
        assertThat(read.getAppSpecific()).isEqualTo(-7);
        assertThat(read.getExtension()).containsExactly(1, 2);
        assertThat(read.getCorrelationId()).isEqualTo("any text");
        assertThat(read.getAcknowledgeType().flags()).isEqualTo(0x0E);
        assertThat(read.getAdministrationQueue().getId()).isEqualTo(receipts.getId());
        assertThat(read.getResponseQueue().getId()).isEqualTo(ledger.getId());
        assertThat(read.getDestinationQueue().getId()).isEqualTo(orders.getId());
        assertThat(read.isUseDeadLetterQueue()).isTrue();
        assertThat(read.isUseJournalQueue()).isTrue();
        assertThat(read.getTimeToBeReceived()).isBetween(Duration.ofMinutes(55), Duration.ofHours(1));
        assertThat(read.getTimeToReachQueue()).hasMinutes(1);
        assertThat(read.getProperties()).isEqualTo(Map.of("region", "north"));
        assertThat(read.getMessageType()).isEqualTo(MessageType.NORMAL);

        Message receipt = receipts.receiveByCorrelationId(sent.getId(), PATIENCE);
        assertThat(receipt.getAcknowledgment()).isEqualTo(Acknowledgment.RECEIVE);
        assertThat(receipt.getMessageType()).isEqualTo(MessageType.ACKNOWLEDGMENT);
    }

    @Test
    void aPlainMessageIsRecoverableAndNeverExpires() {
        orders.send(null);

        Message read = orders.receive();
        assertThat(read.getBody()).isNull();
        assertThat(read.isRecoverable()).isTrue();
        assertThat(read.getPriority()).isEqualTo(MessagePriority.NORMAL);
        assertThat(read.getTimeToBeReceived()).isEqualTo(Message.INFINITE_TIMEOUT);
        assertThat(read.getCorrelationId()).isEqualTo("00000000-0000-0000-0000-000000000000\\0");
        assertThat(read.getLabel()).isEmpty();
        assertThat(read.getTransactionId()).isEmpty();
        assertThat(read.getResponseQueue()).isNull();
    }

    @Test
    void everyReasonButATraceReportIsAnAcknowledgment() {
        assertThat(Arrays.stream(Acknowledgment.values()).map(Acknowledgment::value))
                .containsAll(Arrays.stream(Reason.values())
                        .filter(reason -> reason != Reason.REPORT)
                        .map(Reason::messageClass)
                        .toList());
    }

    @Test
    void aTimeToBeReceivedOfZeroExpiresAtOnce() {
        Message message = new Message("late");
        message.setTimeToBeReceived(ZERO);
        orders.send(message);

        assertThat(queues.open(".\\Deadletter$")
                        .receive(PATIENCE)
                        .getAcknowledgment()
                        .isNegative())
                .isTrue();
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void defaultPropertiesApplyOnlyToPlainValues() {
        orders.getDefaultPropertiesToSend().setAppSpecific(3);
        orders.getDefaultPropertiesToSend().setLabel("default");
        orders.send("a", "given");
        orders.send("b");
        orders.send(new Message("c"));

        assertThat(orders.stream().map(message -> message.getLabel() + message.getAppSpecific()))
                .containsExactly("given3", "default3", "0");
    }

    @Test
    void jmsReadsWhatWasSentHere() throws JMSException {
        Message text = new Message("tea");
        text.setProperty("cups", 2);
        text.setLabel("Label");
        orders.send(text);
        orders.send(new byte[] {1, 2});
        orders.send(Map.of("cups", 2));

        JMSContext context = closeLater(factory.createContext());
        JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
        TextMessage first = (TextMessage) consumer.receiveNoWait();
        assertThat(first.getText()).isEqualTo("tea");
        assertThat(first.getJMSMessageID()).isEqualTo("ID:" + text.getId());
        assertThat(first.getJMSPriority()).isEqualTo(4);
        assertThat(first.getIntProperty("cups")).isEqualTo(2);
        assertThat(first.getStringProperty("JMS_Lanner_Label")).isEqualTo("Label");
        assertThat(((BytesMessage) consumer.receiveNoWait()).getBody(byte[].class))
                .containsExactly(1, 2);
        assertThat(((MapMessage) consumer.receiveNoWait()).getInt("cups")).isEqualTo(2);
    }

    @Test
    void eachKindOfJmsMessageHasANaturalBody() throws JMSException {
        JMSContext context = closeLater(factory.createContext());
        Queue queue = context.createQueue("orders");
        StreamMessage stream = context.createStreamMessage();
        stream.writeInt(1);
        stream.writeString("two");
        context.createProducer()
                .setProperty("region", "north")
                .setPriority(9)
                .send(queue, "tea")
                .send(queue, new byte[] {1})
                .send(queue, Map.<String, Object>of("cups", 2))
                .send(queue, stream)
                .setPriority(0)
                .send(queue, (Serializable) Duration.ofDays(1));

        List<Message> all = orders.getAllMessages();
        assertThat(all.stream().<Object>map(Message::getBody))
                .containsExactly("tea", new byte[] {1}, Map.of("cups", 2), List.of(1, "two"), Duration.ofDays(1));
        assertThat(all.get(0).getProperty("region")).isEqualTo("north");
        assertThat(all.get(0).getPriority()).isEqualTo(MessagePriority.HIGHEST);
        assertThat(all.get(4).getPriority()).isEqualTo(MessagePriority.LOWEST);
    }

    @Test
    void anObjectOffTheAllowListLeavesItsBytesReadable() {
        JMSContext context = closeLater(factory.createContext());
        context.createProducer().send(context.createQueue("orders"), new Order(7, "Oslo"));

        Message refused = orders.peek();
        assertThatThrownBy(refused::getBody)
                .isInstanceOf(BodyFormatException.class)
                .hasMessageContaining("Order");
        assertThat(refused.getBodyBytes()).startsWith(0xAC, 0xED);
        MessageQueue allowing = new MessageQueue("orders", url + "?allowedClasses=dev.lanner.conformance.**");
        assertThat(allowing.receive().getBody()).isEqualTo(new Order(7, "Oslo"));
    }

    @Test
    void aJmsReplyMatchesARequestFromHereInAnyLetterCase() throws JMSException {
        Message request = new Message("ping");
        request.setResponseQueue(ledger);
        orders.send(request);

        JMSContext context = closeLater(factory.createContext());
        var asked = context.createConsumer(context.createQueue("orders")).receiveNoWait();
        context.createProducer().send(asked.getJMSReplyTo(), "unrelated");
        context.createProducer().setJMSCorrelationID(asked.getJMSMessageID()).send(asked.getJMSReplyTo(), "pong");

        Message reply = ledger.receiveByCorrelationId(request.getId().toUpperCase(Locale.ROOT));
        assertThat(text(reply)).isEqualTo("pong");
        assertThat(reply.getCorrelationId()).isEqualTo(request.getId());
    }

    @Test
    void aReplyFromHereMatchesAJmsRequest() throws JMSException {
        JMSContext context = closeLater(factory.createContext());
        Queue replies = context.createTemporaryQueue();
        TextMessage request = context.createTextMessage("ping");
        context.createProducer().setJMSReplyTo(replies).send(context.createQueue("orders"), request);

        Message asked = orders.receiveById(request.getJMSMessageID().toLowerCase(Locale.ROOT));
        Message reply = new Message("pong");
        reply.setCorrelationId(asked.getId().toUpperCase(Locale.ROOT));
        asked.getResponseQueue().send(reply);

        JMSConsumer consumer =
                context.createConsumer(replies, "JMSCorrelationID = '" + request.getJMSMessageID() + "'");
        assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("pong");
    }

    @Test
    void aCorrelationIdStaysText() {
        Message quoted = new Message("quoted");
        quoted.setCorrelationId("x' OR 'a' = 'a");
        fill(orders, "plain");
        orders.send(quoted);

        assertThat(text(orders.receiveByCorrelationId("x' OR 'a' = 'a"))).isEqualTo("quoted");
        assertFails(() -> orders.peekByCorrelationId("x' OR 'a' = 'a"), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.peekByCorrelationId("x", ZERO), IO_TIMEOUT);
    }

    @Test
    void aJmsSendersCorrelationIdIsFoundAsItWasSpelled() {
        String bare = "0a1b2c3d-0000-4000-8000-00000000000f\\7";
        JMSContext context = closeLater(factory.createContext());
        for (String id : List.of(bare, bare.toUpperCase(Locale.ROOT))) {
            context.createProducer().setJMSCorrelationID(id).send(context.createQueue("orders"), "reply");

            assertThat(orders.peekByCorrelationId(id).getCorrelationId()).isEqualTo(id);
            assertThat(orders.receiveByCorrelationId(id, ZERO).getCorrelationId())
                    .isEqualTo(id);
        }
    }

    @Test
    void otherValuesTravelAsDotNetsXml() {
        orders.send(42);
        orders.send(new Order(7, "Oslo"));

        assertThat(orders.receive().getBody()).isEqualTo(42);
        assertThat(new String(orders.peek().getBodyBytes(), UTF_8)).contains("<Order", "<city>Oslo</city>");
        assertThat(orders.peek().getBody(Order.class)).isEqualTo(new Order(7, "Oslo"));
        orders.setFormatter(new XmlMessageFormatter(Order.class));
        assertThat(orders.receive().getBody()).isEqualTo(new Order(7, "Oslo"));
    }

    @Test
    void aReaderWithAFormatterStillReadsPlainText() {
        orders.send("tea");
        orders.setFormatter(new XmlMessageFormatter(String.class));
        orders.send("coffee");

        assertThat(orders.stream().<Object>map(Message::getBody)).containsExactly("tea", "coffee");
        assertThat(texts(queues.open("orders"))).containsExactly("tea", "coffee");
    }

    @Test
    void theBodyTypeTravelsWithTheBytes() throws IOException {
        Message raw = new Message();
        raw.setBodyStream(new ByteArrayInputStream(new byte[] {0x48, 0, 0x69, 0}));
        raw.setBodyType(31);
        orders.send(raw);
        orders.send(new Message(258, new ActiveXMessageFormatter()));

        assertThat(orders.receive().getBody()).isEqualTo("Hi");
        Message number = orders.receive();
        assertThat(number.getBodyType()).isEqualTo(3);
        assertThat(number.getBodyStream()).hasBinaryContent(new byte[] {2, 1, 0, 0});

        number.setBody("text");
        orders.send(number);
        assertThat(orders.receive().getBody()).isEqualTo("text");
    }

    @Test
    void aBodyThatCannotBeDecodedLeavesItsBytesReadable() {
        orders.send("<Order><number>seven");

        Message message = orders.receive();
        assertThatThrownBy(() -> message.getBody(Order.class)).isInstanceOf(BodyFormatException.class);
        assertThat(message.getBodyBytes()).asString(UTF_8).isEqualTo("<Order><number>seven");
    }

    @Test
    void aReceivedMessageIsSentOnWhole() {
        orders.send(new Order(7, "Oslo"), "Label");
        Message message = orders.receive();
        String firstId = message.getId();
        ledger.send(message, SINGLE);

        Message copy = ledger.receive();
        assertThat(copy.getBody(Order.class)).isEqualTo(new Order(7, "Oslo"));
        assertThat(copy.getLabel()).isEqualTo("Label");
        assertThat(copy.getId()).isEqualTo(message.getId()).isNotEqualTo(firstId);
    }

    @Test
    void whatTheReadFilterLeavesOutCannotBeReadOrSentOn() {
        orders.send(new byte[1 << 20], "Large");
        orders.getMessageReadPropertyFilter().clearAll();
        orders.getMessageReadPropertyFilter().setLabel(true);

        for (Message message : List.of(orders.peek(), orders.getAllMessages().get(0), orders.receive())) {
            assertThat(message.getLabel()).isEqualTo("Large");
            assertFails(message::getBody, ILLEGAL_OPERATION, "BODY", "read filter");
            assertFails(message::getPriority, ILLEGAL_OPERATION, "PRIORITY");
            assertFails(() -> orders.send(message), ILLEGAL_OPERATION, "BODY");
        }
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void bodiesComeBackWhenTheReadFilterTakesThemAgain() {
        fill(orders, numbers(40));
        for (int number = 0; number < 40; number++) {
            boolean wanted = number % 10 >= 5;
            orders.getMessageReadPropertyFilter().setBody(wanted);
            Message message = orders.receive(ZERO);
            if (wanted) {
                assertThat(text(message)).isEqualTo("" + number);
            }
        }
    }
}
