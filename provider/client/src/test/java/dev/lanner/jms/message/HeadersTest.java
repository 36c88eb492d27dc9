package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Reason;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadersTest {
    private final Post post = new Post("");
    private final Message message = post.messages.message();

    @Test
    void senderAndReceiverSeeTheHeadersOfTheSend() throws JMSException {
        message.setJMSPriority(1);
        message.setJMSMessageID("mine");
        Message received = post.carry(message, Message.class);
        for (Message seen : List.of(message, received)) {
            assertThat(seen.getJMSDestination()).isEqualTo(Post.ORDERS);
            assertThat(seen.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
            assertThat(seen.getJMSPriority()).isEqualTo(9);
            assertThat(seen.getJMSTimestamp()).isEqualTo(1000);
            assertThat(seen.getJMSExpiration()).isEqualTo(1060);
            assertThat(seen.getJMSDeliveryTime()).isEqualTo(1005);
            assertThat(seen.getJMSMessageID()).isEqualTo("ID:00000000-0000-0001-0000-000000000002\\3");
            assertThat(seen.getJMSRedelivered()).isFalse();
            assertThat(seen.getJMSCorrelationID()).isNull();
            assertThat(seen.getJMSReplyTo()).isNull();
            assertThat(seen.getJMSType()).isNull();
        }
    }

    @ParameterizedTest
    @CsvSource({"0,0", "1,1001", "9223372036854775807,9223372036854775807"})
    void expirationNeverWrapsRound(long timeToLive, long expiration) throws JMSException {
        byte[] bytes = post.messages.encode(message, Post.headers(timeToLive)).joined();
        assertThat(message.getJMSExpiration()).isEqualTo(expiration);
        assertThat(post.receive(bytes, 1, Reason.NONE).getJMSExpiration()).isEqualTo(expiration);
    }

    @Test
    void settingOneReceivedHeaderKeepsTheOthers() throws JMSException {
        message.setJMSCorrelationID("c");
        message.setJMSType("t");
        message.setJMSReplyTo(Post.ORDERS);
        Message received = post.carry(message, Message.class);
        received.setJMSType("other");
        received.setJMSDestination(null);
        Message sentOn = post.carry(received, Message.class);
        assertThat(sentOn.getJMSCorrelationID()).isEqualTo("c");
        assertThat(sentOn.getJMSType()).isEqualTo("other");
        assertThat(sentOn.getJMSReplyTo()).isEqualTo(Post.ORDERS);
    }

    @Test
    void aBinaryCorrelationIdIsCopiedInAndOut() throws JMSException {
        byte[] id = {1, -1};
        message.setJMSCorrelationIDAsBytes(id);
        id[0] = 9;
        message.getJMSCorrelationIDAsBytes()[0] = 9;
        Message received = post.carry(message, Message.class);
        assertThat(received.getJMSCorrelationIDAsBytes()).containsExactly(1, -1);
        assertThat(received.getJMSCorrelationID()).isEqualTo("ID:01ff");
    }

    @Test
    void aReceivedMessageActsThroughItsOrigin() throws JMSException {
        QueueName name = QueueName.temporary(new UUID(6, 7), 8);
        message.setJMSReplyTo(new LannerQueue(name));
        message.acknowledge();
        LannerMessage received = post.carry(message, LannerMessage.class);
        received.acknowledge();
        ((TemporaryQueue) received.getJMSReplyTo()).delete();
        assertThat(post.calls).containsExactly("acknowledge", "delete " + name);
        assertThat(received.ref()).isEqualTo(Post.REF);
        assertThat(received.origin()).isSameAs(post);
        assertThat(((LannerMessage) message).ref()).isNull();
    }

    @Test
    void aRefusedSendSaysWhyAndSetsNoHeader() throws JMSException {
        message.setJMSType("x".repeat(300_000));
        assertThatThrownBy(() -> post.send(message))
                .isInstanceOf(MessageFormatException.class)
                .hasFieldOrPropertyWithValue("errorCode", "MESSAGE_TOO_LARGE");
        assertThat(message.getJMSMessageID()).isNull();
        assertThatThrownBy(() -> post.send(null)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aReplyToThatCannotBeKeptIsRefused() throws JMSException {
        message.setJMSReplyTo(new Destination() {});
        assertThatThrownBy(() -> post.send(message)).isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void onlyAQueueOrTopicWithAValidNameIsADestination() throws JMSException {
        assertThat(LannerQueue.nameOf((Queue) () -> "ORDERS")).isEqualTo(Post.ORDERS.name());
        assertThatThrownBy(() -> LannerQueue.nameOf(null))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("null");
        assertThat(LannerDestination.of((Topic) () -> "NEWS").name()).isEqualTo(QueueName.topic("news"));
        assertThatThrownBy(() -> LannerQueue.nameOf((Queue) () -> "a+b"))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("'+'");
        assertThatThrownBy(() -> LannerQueue.nameOf((Queue) () -> null))
                .isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void aReplyToKeepsItsKindAndSpelling() throws JMSException {
        message.setJMSReplyTo((Topic) () -> "News");
        assertThat(((Topic) post.carry(message, Message.class).getJMSReplyTo()).getTopicName())
                .isEqualTo("News");
        message.setJMSReplyTo(LannerQueue.named("Replies"));
        assertThat(((Queue) post.carry(message, Message.class).getJMSReplyTo()).getQueueName())
                .isEqualTo("Replies");
    }

    @Test
    void aSerializedQueueKeepsItsNameButNotItsConnection() throws JMSException {
        var queue = new LannerTemporaryQueue(QueueName.temporary(new UUID(6, 7), 8), post);
        var copy = (TemporaryQueue) post.messages.object(queue).getObject();
        assertThat(copy).isEqualTo(queue).hasSameHashCodeAs(queue);
        assertThatThrownBy(copy::delete).isInstanceOf(JMSException.class).hasMessageContaining("serialized copy");
    }
}
