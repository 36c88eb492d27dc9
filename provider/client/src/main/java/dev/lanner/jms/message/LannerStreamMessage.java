package dev.lanner.jms.message;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Values;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each read converts the field first and moves on afterwards, so that a failed one can be tried as another type. */
final class LannerStreamMessage extends LannerMessage implements StreamMessage {
    /** Holds a received body until it is used. */
    private @Nullable MessageView unread;

    private List<@Nullable Object> fields = new ArrayList<>();
    private boolean readable;
    private int next;

    /** What {@link #readBytes} has left of the field before {@link #next}, until it reports that field's end. */
    private @Nullable ByteBuffer openField;

    @Override
    public void reset() {
        makeBodyReadOnly();
        readable = true;
        next = 0;
        openField = null;
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return taken(Conversions.asBoolean(peek()));
    }

    @Override
    public byte readByte() throws JMSException {
        return taken(Conversions.asByte(peek()));
    }

    @Override
    public short readShort() throws JMSException {
        return taken(Conversions.asShort(peek()));
    }

    @Override
    public int readInt() throws JMSException {
        return taken(Conversions.asInt(peek()));
    }

    @Override
    public long readLong() throws JMSException {
        return taken(Conversions.asLong(peek()));
    }

    @Override
    public float readFloat() throws JMSException {
        return taken(Conversions.asFloat(peek()));
    }

    @Override
    public double readDouble() throws JMSException {
        return taken(Conversions.asDouble(peek()));
    }

    @Override
    public char readChar() throws JMSException {
        return taken(Conversions.asChar(peek()));
    }

    @Override
    public @Nullable String readString() throws JMSException {
        String text = Conversions.asString(peek());
        advance();
        return text;
    }

    @Override
    public @Nullable Object readObject() throws JMSException {
        Object value = Conversions.copyOfBodyValue(peek());
        advance();
        return value;
    }

    @Override
    public int readBytes(byte[] buffer) throws JMSException {
        ByteBuffer field = openField;
        if (field == null) {
            byte[] bytes = Conversions.asBytes(peek());
            if (bytes == null) {
                return taken(-1);
            }
            field = taken(ByteBuffer.wrap(bytes));
        } else if (!field.hasRemaining()) {
            openField = null;
            return -1;
        }
        int count = Math.min(buffer.length, field.remaining());
        field.get(buffer, 0, count);
        // A full buffer does not tell the caller that the field has ended, so it will ask again.
        openField = count == buffer.length ? field : null;
        return count;
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeString(@Nullable String value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte @Nullable [] value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        writeObject(Conversions.slice(value, offset, length));
    }

    @Override
    public void writeObject(@Nullable Object value) throws JMSException {
        checkBodyWritable();
        fields.add(Conversions.copyOfBodyValue(value));
    }

    @Override
    BodyType bodyType() {
        return BodyType.STREAM;
    }

    @Override
    @Nullable
    ByteBuffer encodeBody() {
        return unread != null ? unread.body() : Values.encode(fields);
    }

    @Override
    void receiveBody(MessageView view) {
        unread = view;
        readable = true;
    }

    @Override
    void discardBody() {
        unread = null;
        fields.clear();
        readable = false;
        openField = null;
    }

    @Override
    boolean bodyFits(Class<?> wanted) {
        return false;
    }

    private @Nullable Object peek() throws JMSException {
        if (!readable) {
            throw Failures.writeOnly();
        }
        if (openField != null && openField.hasRemaining()) {
            throw new MessageFormatException("A byte[] field has " + openField.remaining()
                    + " bytes left. Finish it with readBytes before reading the next field.");
        }
        if (next == fields().size()) {
            throw Failures.endOfBody();
        }
        return fields.get(next);
    }

    private <T> T taken(T value) {
        advance();
        return value;
    }

    private void advance() {
        next++;
        openField = null;
    }

    private List<@Nullable Object> fields() throws JMSException {
        if (unread != null) {
            try {
                fields = unread.streamBody();
            } catch (LannerException e) {
                throw Failures.format(e);
            }
            unread = null;
        }
        return fields;
    }
}
