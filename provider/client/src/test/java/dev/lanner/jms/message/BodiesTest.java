package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.wire.Reason;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class BodiesTest {
    private final Post post = new Post("");
    private final Messages messages = post.messages;

    @ParameterizedTest(name = "{index}")
    @NullAndEmptySource
    @ValueSource(strings = {"a", "\0\r\n?é€📦\ufffd"})
    void textReadsBackExactlyEvenWhenSentOnUnread(String text) throws JMSException {
        TextMessage received = post.carry(post.carry(messages.text(text), Message.class), TextMessage.class);
        assertThat(received.getText()).isEqualTo(text);
        assertThat(received.getBody(CharSequence.class)).isEqualTo(text);
        assertThat(received.isBodyAssignableTo(Integer.class)).isEqualTo(text == null);
    }

    @Test
    void halfOfASurrogatePairIsRefusedAtSend() throws JMSException {
        MapMessage map = messages.map();
        map.setInt("\ud83d", 1);
        Message correlated = messages.message();
        correlated.setJMSCorrelationID("\ud83d");
        for (Message message : List.of(messages.text("\ud83d"), map, correlated)) {
            assertThatThrownBy(() -> post.send(message))
                    .isInstanceOf(MessageFormatException.class)
                    .hasMessageContaining("surrogate");
        }
    }

    @Test
    void anEmptyMessageHasNoBodyOfAnyType() throws JMSException {
        for (Message empty : List.of(
                messages.message(), messages.text(null), messages.bytes(), messages.map(), messages.object(null))) {
            Message received = post.carry(empty, empty.getClass());
            assertThat(received.isBodyAssignableTo(Integer.class)).isTrue();
            assertThat(received.getBody(Integer.class)).isNull();
        }
        assertThat(messages.stream().isBodyAssignableTo(Object.class)).isFalse();
        assertThatThrownBy(() -> messages.stream().getBody(Object.class)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aDamagedBodyFailsOnlyWhenItIsRead() {
        var envelope = new Envelope(Post.ID, Post.ORDERS.name(), true, 4, 0, 0, 0, null, null, null, Map.of());
        for (BodyType type : List.of(BodyType.TEXT, BodyType.MAP, BodyType.STREAM, BodyType.OBJECT)) {
            Message message = post.receive(
                    envelope.encode(type, ByteBuffer.wrap(new byte[] {-1})).joined(), 1, Reason.NONE);
            assertThatThrownBy(
                            message instanceof StreamMessage stream
                                    ? stream::readObject
                                    : () -> message.getBody(Object.class))
                    .isInstanceOf(MessageFormatException.class);
        }
    }

    @Test
    void aMapCopiesArraysInAndOut() throws JMSException {
        MapMessage map = messages.map();
        byte[] bytes = {1, 2, 3};
        map.setBytes("all", bytes);
        map.setBytes("part", bytes, 1, 2);
        bytes[1] = 9;
        map.getBytes("all")[1] = 9;
        ((byte[]) map.getBody(Map.class).get("all"))[1] = 9;
        MapMessage received = post.carry(map, MapMessage.class);
        assertThat(received.getBytes("all")).containsExactly(1, 2, 3);
        assertThat(received.getBytes("part")).containsExactly(2, 3);
        assertThat(received.getBytes("gone")).isNull();
        assertThat(received.itemExists("gone")).isFalse();
    }

    @Test
    void aMapRefusesWhatItCannotHold() throws JMSException {
        MapMessage map = messages.map();
        map.setInt("n", 1);
        assertThatThrownBy(() -> map.setInt("", 1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> map.setInt(null, 1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> map.setObject("o", List.of())).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> map.setBytes("b", new byte[2], 1, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> map.getBytes("n")).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> map.getBody(String.class)).isInstanceOf(MessageFormatException.class);
        MapMessage received = post.carry(map, MapMessage.class);
        assertThatThrownBy(() -> received.setInt("m", 1)).isInstanceOf(MessageNotWriteableException.class);
        received.clearBody();
        received.setInt("m", 2);
        assertThat(received.getBody(Object.class)).isEqualTo(Map.of("m", 2));
    }

    @Test
    void aStreamIsWriteOnlyUntilResetAndReadOnlyUntilCleared() throws JMSException {
        StreamMessage stream = messages.stream();
        stream.writeInt(1);
        assertThatThrownBy(stream::readInt).isInstanceOf(MessageNotReadableException.class);
        stream.reset();
        assertThatThrownBy(() -> stream.writeInt(2)).isInstanceOf(MessageNotWriteableException.class);
        assertThat(stream.readInt()).isEqualTo(1);
        assertThatThrownBy(stream::readInt).isInstanceOf(MessageEOFException.class);
        assertThat(post.carry(stream, StreamMessage.class).readInt()).isEqualTo(1);
        stream.clearBody();
        assertThatThrownBy(stream::readInt).isInstanceOf(MessageNotReadableException.class);
        stream.writeInt(3);
        stream.reset();
        assertThat(stream.readInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({", -1", "0, 0", "1, 1", "2, 2 -1", "3, 2 1", "4, 2 2 -1"})
    void aStreamGivesAByteFieldInPiecesAndThenTheNextField(Integer length, String counts) throws JMSException {
        StreamMessage stream = messages.stream();
        stream.writeObject(length == null ? null : new byte[length]);
        stream.writeBytes(new byte[] {6, 7}, 1, 1);
        stream.reset();
        byte[] buffer = new byte[2];
        for (String count : counts.split(" ", -1)) {
            assertThat(stream.readBytes(buffer)).isEqualTo(Integer.parseInt(count));
        }
        assertThat(stream.readBytes(buffer)).isEqualTo(1);
        assertThat(buffer[0]).isEqualTo((byte) 7);
    }

    @Test
    void aStreamRefusesToLeaveAByteFieldUnfinished() throws JMSException {
        StreamMessage stream = messages.stream();
        stream.writeBytes(new byte[2]);
        stream.writeInt(5);
        stream.reset();
        assertThat(stream.readBytes(new byte[1])).isEqualTo(1);
        assertThatThrownBy(stream::readObject).isInstanceOf(MessageFormatException.class);
        assertThat(stream.readBytes(new byte[1])).isEqualTo(1);
        assertThat(stream.readInt()).isEqualTo(5);
    }
}
