package dev.lanner.jms.message;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Values;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class LannerMapMessage extends LannerMessage implements MapMessage {
    /** Holds a received body until it is used. */
    private @Nullable MessageView unread;

    private Map<String, @Nullable Object> entries = new LinkedHashMap<>();

    @Override
    public Enumeration<String> getMapNames() throws JMSException {
        return Collections.enumeration(new ArrayList<>(entries().keySet()));
    }

    @Override
    public boolean itemExists(String name) throws JMSException {
        return entries().containsKey(name);
    }

    @Override
    public boolean getBoolean(String name) throws JMSException {
        return Conversions.asBoolean(entries().get(name));
    }

    @Override
    public byte getByte(String name) throws JMSException {
        return Conversions.asByte(entries().get(name));
    }

    @Override
    public short getShort(String name) throws JMSException {
        return Conversions.asShort(entries().get(name));
    }

    @Override
    public int getInt(String name) throws JMSException {
        return Conversions.asInt(entries().get(name));
    }

    @Override
    public long getLong(String name) throws JMSException {
        return Conversions.asLong(entries().get(name));
    }

    @Override
    public float getFloat(String name) throws JMSException {
        return Conversions.asFloat(entries().get(name));
    }

    @Override
    public double getDouble(String name) throws JMSException {
        return Conversions.asDouble(entries().get(name));
    }

    @Override
    public @Nullable String getString(String name) throws JMSException {
        return Conversions.asString(entries().get(name));
    }

    @Override
    public char getChar(String name) throws JMSException {
        return Conversions.asChar(entries().get(name));
    }

    @Override
    public byte @Nullable [] getBytes(String name) throws JMSException {
        return Conversions.asBytes(getObject(name));
    }

    @Override
    public @Nullable Object getObject(String name) throws JMSException {
        return Conversions.copyOfBodyValue(entries().get(name));
    }

    @Override
    public void setBoolean(String name, boolean value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setByte(String name, byte value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setShort(String name, short value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setInt(String name, int value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setLong(String name, long value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setFloat(String name, float value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setDouble(String name, double value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setString(String name, @Nullable String value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setChar(String name, char value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte @Nullable [] value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte[] value, int offset, int length) throws JMSException {
        setObject(name, Conversions.slice(value, offset, length));
    }

    @Override
    public void setObject(@Nullable String name, @Nullable Object value) throws JMSException {
        checkBodyWritable();
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("The name of a map entry cannot be null or empty.");
        }
        entries.put(name, Conversions.copyOfBodyValue(value));
    }

    @Override
    BodyType bodyType() {
        return BodyType.MAP;
    }

    @Override
    @Nullable
    ByteBuffer encodeBody() {
        return unread != null ? unread.body() : Values.encode(entries);
    }

    @Override
    void receiveBody(MessageView view) {
        unread = view;
    }

    @Override
    void discardBody() {
        unread = null;
        entries.clear();
    }

    @Override
    boolean bodyFits(Class<?> wanted) throws JMSException {
        return wanted.isAssignableFrom(Map.class) || entries().isEmpty();
    }

    @Override
    @Nullable
    Object copyOfBody() throws JMSException {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        for (String name : entries().keySet()) {
            copy.put(name, getObject(name));
        }
        return copy.isEmpty() ? null : copy;
    }

    private Map<String, @Nullable Object> entries() throws JMSException {
        if (unread != null) {
            try {
                entries = unread.mapBody();
            } catch (LannerException e) {
                throw Failures.format(e);
            }
            unread = null;
        }
        return entries;
    }
}
