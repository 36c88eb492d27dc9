package dev.lanner.jms.message;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.Session;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message with headers and properties but no body. Each kind of body has a subclass. */
public class LannerMessage extends MessageHeaders {
    private record Receipt(MessageView view, QueuedMessage queued, Origin origin) {}

    private @Nullable Receipt receipt;
    private @Nullable Session maker;

    /** Null until first used. */
    private @Nullable PropertyBag properties;

    private boolean propertiesReadOnly;
    private boolean bodyReadOnly;

    LannerMessage() {}

    LannerMessage(Session maker) {
        this.maker = maker;
    }

    /** The session whose {@code createMessage} made this message, or null if none did. */
    public final @Nullable Session maker() {
        return maker;
    }

    /** Where the queue manager holds this message, or null if it was not received. */
    public final @Nullable MessageRef ref() {
        return receipt == null ? null : receipt.queued().ref();
    }

    /** The session that received this message, or null if none did. */
    public final @Nullable Origin origin() {
        return receipt == null ? null : receipt.origin();
    }

    @Override
    public final void acknowledge() throws JMSException {
        if (receipt != null) {
            receipt.origin().acknowledge();
        }
    }

    @Override
    public final void clearBody() {
        discardBody();
        bodyReadOnly = false;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> wanted) throws JMSException {
        if (!isBodyAssignableTo(wanted)) {
            throw notAssignable(wanted);
        }
        return wanted.cast(copyOfBody());
    }

    @Override
    @SuppressWarnings("rawtypes") // As Message declares it.
    public final boolean isBodyAssignableTo(Class wanted) throws JMSException {
        return bodyFits(wanted);
    }

    @Override
    public final void clearProperties() {
        properties = new PropertyBag();
        propertiesReadOnly = false;
    }

    @Override
    public final boolean propertyExists(String name) {
        return properties().propertyExists(name);
    }

    @Override
    public final Enumeration<String> getPropertyNames() {
        return Collections.enumeration(properties().names());
    }

    @Override
    public final boolean getBooleanProperty(String name) throws JMSException {
        return properties().getBooleanProperty(name);
    }

    @Override
    public final byte getByteProperty(String name) throws JMSException {
        return properties().getByteProperty(name);
    }

    @Override
    public final short getShortProperty(String name) throws JMSException {
        return properties().getShortProperty(name);
    }

    @Override
    public final int getIntProperty(String name) throws JMSException {
        return properties().getIntProperty(name);
    }

    @Override
    public final long getLongProperty(String name) throws JMSException {
        return properties().getLongProperty(name);
    }

    @Override
    public final float getFloatProperty(String name) throws JMSException {
        return properties().getFloatProperty(name);
    }

    @Override
    public final double getDoubleProperty(String name) throws JMSException {
        return properties().getDoubleProperty(name);
    }

    @Override
    public final @Nullable String getStringProperty(String name) throws JMSException {
        return properties().getStringProperty(name);
    }

    @Override
    public final @Nullable Object getObjectProperty(String name) throws JMSException {
        return properties().getObjectProperty(name);
    }

    @Override
    public final void setBooleanProperty(String name, boolean value) throws JMSException {
        writableProperties().setBooleanProperty(name, value);
    }

    @Override
    public final void setByteProperty(String name, byte value) throws JMSException {
        writableProperties().setByteProperty(name, value);
    }

    @Override
    public final void setShortProperty(String name, short value) throws JMSException {
        writableProperties().setShortProperty(name, value);
    }

    @Override
    public final void setIntProperty(String name, int value) throws JMSException {
        writableProperties().setIntProperty(name, value);
    }

    @Override
    public final void setLongProperty(String name, long value) throws JMSException {
        writableProperties().setLongProperty(name, value);
    }

    @Override
    public final void setFloatProperty(String name, float value) throws JMSException {
        writableProperties().setFloatProperty(name, value);
    }

    @Override
    public final void setDoubleProperty(String name, double value) throws JMSException {
        writableProperties().setDoubleProperty(name, value);
    }

    @Override
    public final void setStringProperty(String name, @Nullable String value) throws JMSException {
        writableProperties().setStringProperty(name, value);
    }

    @Override
    public final void setObjectProperty(String name, @Nullable Object value) throws JMSException {
        writableProperties().setObjectProperty(name, value);
    }

    /** Leaves out the body and the properties, because messages end up in logs. */
    @Override
    public final String toString() {
        return getClass().getSimpleName() + "[" + (getJMSMessageID() == null ? "not sent" : getJMSMessageID()) + "]";
    }

    final void setReceived(MessageView view, QueuedMessage queued, Origin origin) {
        setReceived(view, origin, queued.deliveryCount());
        receipt = new Receipt(view, queued, origin);
        propertiesReadOnly = true;
        bodyReadOnly = true;
        receiveBody(view);
    }

    final Map<String, @Nullable Object> propertiesToSend() {
        if (properties == null) {
            return receipt == null ? Collections.emptyMap() : receipt.view().properties();
        }
        Map<String, @Nullable Object> values = properties.values();
        if (Collections.disjoint(values.keySet(), PropertyNames.PROVIDER_SET)) {
            return values;
        }
        Map<String, @Nullable Object> senders = new LinkedHashMap<>(values);
        senders.keySet().removeAll(PropertyNames.PROVIDER_SET);
        return senders;
    }

    final PropertyBag properties() {
        if (properties == null) {
            properties = receipt == null ? new PropertyBag() : receivedProperties(receipt);
        }
        return properties;
    }

    BodyType bodyType() {
        return BodyType.NONE;
    }

    /** The body's bytes as they are now, or null if there is no body. Moves no read position. */
    @Nullable
    ByteBuffer encodeBody() {
        return null;
    }

    /** Takes the body of a received message, whose bytes are shared and must not change. */
    void receiveBody(MessageView view) {}

    void discardBody() {}

    /** Whether {@link #getBody} can give this type. */
    boolean bodyFits(Class<?> wanted) throws JMSException {
        return true;
    }

    @Nullable
    Object copyOfBody() throws JMSException {
        return null;
    }

    final void makeBodyReadOnly() {
        bodyReadOnly = true;
    }

    final void checkBodyWritable() throws MessageNotWriteableException {
        if (bodyReadOnly) {
            throw new MessageNotWriteableException("The body is read-only. Call clearBody() before writing a new one.");
        }
    }

    final MessageFormatException notAssignable(Class<?> wanted) {
        return new MessageFormatException(
                "The body of this " + bodyType() + " message cannot be read as " + wanted.getTypeName() + ".");
    }

    private PropertyBag writableProperties() throws MessageNotWriteableException {
        if (propertiesReadOnly) {
            throw new MessageNotWriteableException(
                    "The properties of a received message are read-only. Call clearProperties() before setting any.");
        }
        return properties();
    }

    private static PropertyBag receivedProperties(Receipt receipt) {
        Map<String, @Nullable Object> values = receipt.view().properties();
        for (String name : List.of(
                PropertyNames.DELIVERY_COUNT, PropertyNames.USER_ID, PropertyNames.CLASS, PropertyNames.REASON)) {
            Object value = receipt.queued().supplied(name);
            if (value != null) {
                values.put(name, value);
            }
        }
        return new PropertyBag(values, receipt.queued()::supplied);
    }
}
