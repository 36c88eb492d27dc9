package dev.lanner.jms;

import static dev.lanner.jms.Errors.runUnchecked;
import static dev.lanner.jms.Errors.unchecked;
import static dev.lanner.jms.Errors.uncheckedOrNull;

import dev.lanner.jms.message.PropertyBag;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The simplified API's producer. Its headers and properties override those of each message. */
final class ContextProducer implements JMSProducer {
    private final LannerSession session;
    private final LannerProducer producer;
    private final PropertyBag properties = new PropertyBag();
    private SendOptions options = SendOptions.DEFAULT;
    private boolean disableMessageId;
    private boolean disableTimestamp;
    private @Nullable CompletionListener listener;
    private @Nullable String correlationText;
    private byte @Nullable [] correlationBytes;
    private @Nullable String type;
    private @Nullable Destination replyTo;

    ContextProducer(LannerSession session) throws JMSException {
        this.session = session;
        this.producer = session.createProducer(null);
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Message message) {
        return transmit(to, () -> message);
    }

    @Override
    public JMSProducer send(Destination to, @Nullable String body) {
        return transmit(to, () -> session.createTextMessage(body));
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Map<String, Object> body) {
        return transmit(to, () -> {
            MapMessage message = session.createMapMessage();
            if (body != null) {
                for (Map.Entry<String, Object> entry : body.entrySet()) {
                    message.setObject(entry.getKey(), entry.getValue());
                }
            }
            return message;
        });
    }

    @Override
    public JMSProducer send(Destination to, byte @Nullable [] body) {
        return transmit(to, () -> {
            BytesMessage message = session.createBytesMessage();
            if (body != null) {
                message.writeBytes(body);
            }
            return message;
        });
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Serializable body) {
        return transmit(to, () -> session.createObjectMessage(body));
    }

    @Override
    public JMSProducer setDisableMessageID(boolean value) {
        disableMessageId = value;
        return this;
    }

    @Override
    public boolean getDisableMessageID() {
        return disableMessageId;
    }

    @Override
    public JMSProducer setDisableMessageTimestamp(boolean value) {
        disableTimestamp = value;
        return this;
    }

    @Override
    public boolean getDisableMessageTimestamp() {
        return disableTimestamp;
    }

    @Override
    public JMSProducer setDeliveryMode(int value) {
        options = unchecked(() -> options.withDeliveryMode(value));
        return this;
    }

    @Override
    public int getDeliveryMode() {
        return options.deliveryMode();
    }

    @Override
    public JMSProducer setPriority(int value) {
        options = unchecked(() -> options.withPriority(value));
        return this;
    }

    @Override
    public int getPriority() {
        return options.priority();
    }

    @Override
    public JMSProducer setTimeToLive(long value) {
        options = unchecked(() -> options.withTimeToLive(value));
        return this;
    }

    @Override
    public long getTimeToLive() {
        return options.timeToLive();
    }

    @Override
    public JMSProducer setDeliveryDelay(long value) {
        options = unchecked(() -> options.withDeliveryDelay(value));
        return this;
    }

    @Override
    public long getDeliveryDelay() {
        return options.deliveryDelay();
    }

    @Override
    public JMSProducer setAsync(@Nullable CompletionListener value) {
        if (value != null) {
            runUnchecked(session::checkMayCallBack);
        }
        listener = value;
        return this;
    }

    @Override
    public @Nullable CompletionListener getAsync() {
        return listener;
    }

    @Override
    public JMSProducer setProperty(String name, boolean value) {
        properties.setBooleanProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, byte value) {
        properties.setByteProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, short value) {
        properties.setShortProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, int value) {
        properties.setIntProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, long value) {
        properties.setLongProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, float value) {
        properties.setFloatProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, double value) {
        properties.setDoubleProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable String value) {
        properties.setStringProperty(name, value);
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable Object value) {
        runUnchecked(() -> properties.setObjectProperty(name, value));
        return this;
    }

    @Override
    public JMSProducer clearProperties() {
        properties.clear();
        return this;
    }

    @Override
    public boolean propertyExists(String name) {
        return properties.propertyExists(name);
    }

    @Override
    public boolean getBooleanProperty(String name) {
        return unchecked(() -> properties.getBooleanProperty(name));
    }

    @Override
    public byte getByteProperty(String name) {
        return unchecked(() -> properties.getByteProperty(name));
    }

    @Override
    public short getShortProperty(String name) {
        return unchecked(() -> properties.getShortProperty(name));
    }

    @Override
    public int getIntProperty(String name) {
        return unchecked(() -> properties.getIntProperty(name));
    }

    @Override
    public long getLongProperty(String name) {
        return unchecked(() -> properties.getLongProperty(name));
    }

    @Override
    public float getFloatProperty(String name) {
        return unchecked(() -> properties.getFloatProperty(name));
    }

    @Override
    public double getDoubleProperty(String name) {
        return unchecked(() -> properties.getDoubleProperty(name));
    }

    @Override
    public @Nullable String getStringProperty(String name) {
        return uncheckedOrNull(() -> properties.getStringProperty(name));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return properties.getObjectProperty(name);
    }

    @Override
    public Set<String> getPropertyNames() {
        return Collections.unmodifiableSet(properties.names());
    }

    @Override
    public JMSProducer setJMSCorrelationIDAsBytes(byte @Nullable [] value) {
        correlationBytes = value == null ? null : value.clone();
        correlationText = null;
        return this;
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        return correlationBytes == null ? null : correlationBytes.clone();
    }

    @Override
    public JMSProducer setJMSCorrelationID(@Nullable String value) {
        correlationText = value;
        correlationBytes = null;
        return this;
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return correlationText;
    }

    @Override
    public JMSProducer setJMSType(@Nullable String value) {
        type = value;
        return this;
    }

    @Override
    public @Nullable String getJMSType() {
        return type;
    }

    @Override
    public JMSProducer setJMSReplyTo(@Nullable Destination value) {
        replyTo = value;
        return this;
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return replyTo;
    }

    private JMSProducer transmit(Destination to, Errors.Lookup<Message> source) {
        runUnchecked(() -> {
            Message message = source.get();
            if (message != null) {
                override(message);
            }
            producer.transmit(to, message, options, listener);
        });
        return this;
    }

    private void override(Message message) throws JMSException {
        for (String name : properties.names()) {
            message.setObjectProperty(name, properties.getObjectProperty(name));
        }
        if (correlationText != null) {
            message.setJMSCorrelationID(correlationText);
        }
        if (correlationBytes != null) {
            message.setJMSCorrelationIDAsBytes(correlationBytes);
        }
        if (type != null) {
            message.setJMSType(type);
        }
        if (replyTo != null) {
            message.setJMSReplyTo(replyTo);
        }
    }
}
