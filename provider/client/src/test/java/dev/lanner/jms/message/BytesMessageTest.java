package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.wire.Reason;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;

class BytesMessageTest {
    private final Post post = new Post("");
    private final BytesMessage message = post.messages.bytes();

    @Test
    void valuesHaveTheBytesOfDataOutput() throws JMSException, IOException {
        for (Object value : List.of(true, (byte) -1, (short) -2, '€', 3, 4L, 0.5f, 0.25, "\0é\ud83d", new byte[] {6})) {
            message.writeObject(value);
        }
        var expected = new ByteArrayOutputStream();
        var out = new DataOutputStream(expected);
        out.writeBoolean(true);
        out.writeByte(-1);
        out.writeShort(-2);
        out.writeChar('€');
        out.writeInt(3);
        out.writeLong(4);
        out.writeFloat(0.5f);
        out.writeDouble(0.25);
        out.writeUTF("\0é\ud83d");
        out.write(6);

        BytesMessage in = post.carry(message, BytesMessage.class);
        assertThat(in.getBodyLength()).isEqualTo(expected.size());
        assertThat(in.getBody(byte[].class)).isEqualTo(expected.toByteArray());
        assertThat(List.<Object>of(
                        in.readBoolean(),
                        in.readUnsignedByte(),
                        in.readUnsignedShort(),
                        in.readChar(),
                        in.readInt(),
                        in.readLong(),
                        in.readFloat(),
                        in.readDouble(),
                        in.readUTF(),
                        in.readByte()))
                .containsExactly(true, 255, 65534, '€', 3, 4L, 0.5f, 0.25, "\0é\ud83d", (byte) 6);
        assertThat(in.readBytes(new byte[1])).isEqualTo(-1);
    }

    @Test
    void isWriteOnlyUntilResetAndReadOnlyUntilCleared() throws JMSException {
        assertThatThrownBy(message::getBodyLength).isInstanceOf(MessageNotReadableException.class);
        message.reset();
        assertThat(message.getBodyLength()).isZero();
        assertThatThrownBy(() -> message.writeInt(1)).isInstanceOf(MessageNotWriteableException.class);
        message.clearBody();
        message.writeInt(1);
        assertThatThrownBy(message::readInt).isInstanceOf(MessageNotReadableException.class);
    }

    @Test
    void aFailedReadMovesNothing() throws JMSException {
        message.writeBytes(new byte[] {0, 1, -1});
        message.reset();
        assertThatThrownBy(message::readInt).isInstanceOf(MessageEOFException.class);
        assertThatThrownBy(message::readUTF).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.readBytes(new byte[1], 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> message.readBytes(new byte[1], -1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(message.readShort()).isEqualTo((short) 1);
        assertThatThrownBy(message::readUTF).isInstanceOf(MessageEOFException.class);
        assertThat(message.readBytes(new byte[5])).isEqualTo(1);
    }

    @Test
    void aFailedWriteAddsNothing() throws JMSException {
        assertThatThrownBy(() -> message.writeUTF("x".repeat(65_536))).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.writeObject(List.of())).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.writeObject(null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> message.writeBytes(new byte[1], 1, 1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(message.getBody(byte[].class)).isNull();
    }

    @Test
    void sendTakesASnapshotAndLeavesTheMessageAsItWas() throws JMSException {
        message.writeByte((byte) 1);
        BytesMessage first = post.carry(message, BytesMessage.class);
        message.writeByte((byte) 2);
        BytesMessage second = post.carry(message, BytesMessage.class);
        assertThat(first.getBody(byte[].class)).containsExactly(1);
        assertThat(second.readByte()).isEqualTo((byte) 1);
        assertThat(post.carry(second, Message.class).getBody(byte[].class)).containsExactly(1, 2);
        assertThat(second.readByte()).isEqualTo((byte) 2);
    }

    @Test
    void getBodyResetsBeforeAndAfter() throws JMSException {
        message.writeBytes(new byte[] {1, 2});
        assertThat(message.getBody(Serializable.class)).isEqualTo(new byte[] {1, 2});
        assertThat(message.readByte()).isEqualTo((byte) 1);
        assertThat(message.getBody(byte[].class)).containsExactly(1, 2);
        assertThat(message.readByte()).isEqualTo((byte) 1);
        assertThatThrownBy(() -> message.getBody(String.class)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aConsumerCannotChangeTheBytesThatARedeliveryShows() throws JMSException {
        message.writeInt(1);
        byte[] shared = post.send(message);
        byte[] before = shared.clone();
        var received = (BytesMessage) post.receive(shared, 1, Reason.NONE);
        received.getBody(byte[].class)[0] = 9;
        received.clearBody();
        received.writeInt(2);
        received.setJMSPriority(0);
        post.send(received);
        assertThat(shared).isEqualTo(before);
    }
}
