package dev.lanner.jms.message;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values have the bytes that {@link DataOutputStream} gives them. A failed read moves nothing. */
final class LannerBytesMessage extends LannerMessage implements BytesMessage {
    private static final int FIELDS_BYTES = 128;

    /** The body while it is write-only, from the first write on. */
    private @Nullable Encoder out;

    /** The body while it is read-only. It starts at position 0. */
    private @Nullable ByteBuffer in;

    @Override
    public void reset() {
        makeBodyReadOnly();
        in = encodeBody();
        out = null;
    }

    @Override
    public long getBodyLength() throws JMSException {
        return reader().limit();
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return need(Byte.BYTES).get() != 0;
    }

    @Override
    public byte readByte() throws JMSException {
        return need(Byte.BYTES).get();
    }

    @Override
    public int readUnsignedByte() throws JMSException {
        return Byte.toUnsignedInt(readByte());
    }

    @Override
    public short readShort() throws JMSException {
        return need(Short.BYTES).getShort();
    }

    @Override
    public int readUnsignedShort() throws JMSException {
        return Short.toUnsignedInt(readShort());
    }

    @Override
    public char readChar() throws JMSException {
        return need(Character.BYTES).getChar();
    }

    @Override
    public int readInt() throws JMSException {
        return need(Integer.BYTES).getInt();
    }

    @Override
    public long readLong() throws JMSException {
        return need(Long.BYTES).getLong();
    }

    @Override
    public float readFloat() throws JMSException {
        return need(Float.BYTES).getFloat();
    }

    @Override
    public double readDouble() throws JMSException {
        return need(Double.BYTES).getDouble();
    }

    @Override
    public String readUTF() throws JMSException {
        ByteBuffer body = reader();
        var rest = new ByteArrayInputStream(body.array(), body.arrayOffset() + body.position(), body.remaining());
        try {
            String text = new DataInputStream(rest).readUTF();
            body.position(body.limit() - rest.available());
            return text;
        } catch (EOFException e) {
            throw Failures.endOfBody();
        } catch (IOException e) {
            throw Failures.format("The bytes at " + body.position() + " are not a string from writeUTF.", e);
        }
    }

    @Override
    public int readBytes(byte[] buffer) throws JMSException {
        return readBytes(buffer, buffer.length);
    }

    @Override
    public int readBytes(byte[] buffer, int length) throws JMSException {
        ByteBuffer body = reader();
        Objects.checkFromIndexSize(0, length, buffer.length);
        if (!body.hasRemaining()) {
            return -1;
        }
        int count = Math.min(length, body.remaining());
        body.get(buffer, 0, count);
        return count;
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writer().bool(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writer().int8(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writer().int8(value >> 8).int8(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeShort((short) value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writer().int32(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writer().int64(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeInt(Float.floatToIntBits(value));
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeLong(Double.doubleToLongBits(value));
    }

    @Override
    public void writeUTF(String value) throws JMSException {
        checkBodyWritable();
        var bytes = new ByteArrayOutputStream();
        try {
            new DataOutputStream(bytes).writeUTF(value);
        } catch (IOException e) {
            throw Failures.format(
                    "A string of " + value.length() + " characters was not written: writeUTF takes at most 65535 bytes."
                            + " Use writeBytes or a TextMessage.",
                    e);
        }
        writeBytes(bytes.toByteArray());
    }

    @Override
    public void writeBytes(byte[] value) throws JMSException {
        writeBytes(value, 0, value.length);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        checkBodyWritable();
        Objects.checkFromIndexSize(offset, length, value.length);
        writer(length).raw(value, offset, length);
    }

    @Override
    public void writeObject(Object value) throws JMSException {
        checkBodyWritable();
        Objects.requireNonNull(value, "A BytesMessage cannot hold null.");
        if (value instanceof byte[] bytes) {
            writeBytes(bytes);
        } else if (value instanceof String text) {
            writeUTF(text);
        } else if (value instanceof Boolean truth) {
            writeBoolean(truth);
        } else if (value instanceof Character character) {
            writeChar(character);
        } else if (value instanceof Byte number) {
            writeByte(number);
        } else if (value instanceof Short number) {
            writeShort(number);
        } else if (value instanceof Integer number) {
            writeInt(number);
        } else if (value instanceof Long number) {
            writeLong(number);
        } else if (value instanceof Float number) {
            writeFloat(number);
        } else if (value instanceof Double number) {
            writeDouble(number);
        } else {
            throw Conversions.notBodyValue(value);
        }
    }

    @Override
    BodyType bodyType() {
        return BodyType.BYTES;
    }

    @Override
    ByteBuffer encodeBody() {
        if (in != null) {
            return in.duplicate().rewind();
        }
        return out == null ? ByteBuffer.allocate(0) : ByteBuffer.wrap(out.array(), 0, out.size());
    }

    @Override
    void receiveBody(MessageView view) {
        ByteBuffer body = view.body();
        in = body == null ? ByteBuffer.allocate(0) : body.slice();
    }

    @Override
    void discardBody() {
        in = null;
        out = null;
    }

    @Override
    boolean bodyFits(Class<?> wanted) {
        return wanted.isAssignableFrom(byte[].class) || !encodeBody().hasRemaining();
    }

    @Override
    @Nullable
    Object copyOfBody() {
        reset();
        ByteBuffer body = encodeBody();
        byte[] copy = new byte[body.remaining()];
        body.get(copy);
        return copy.length == 0 ? null : copy;
    }

    private Encoder writer() throws JMSException {
        return writer(FIELDS_BYTES);
    }

    /** The first write of an array is often the only one, so that gets exactly its room. */
    private Encoder writer(int firstBytes) throws JMSException {
        checkBodyWritable();
        if (out == null) {
            out = new Encoder(firstBytes);
        }
        return out;
    }

    private ByteBuffer reader() throws JMSException {
        if (in == null) {
            throw Failures.writeOnly();
        }
        return in;
    }

    private ByteBuffer need(int length) throws JMSException {
        ByteBuffer body = reader();
        if (body.remaining() < length) {
            throw Failures.endOfBody();
        }
        return body;
    }
}
