package dev.lanner.jms.message;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Holds its object as bytes, so that every read gives a new copy and nothing is deserialized unasked. */
final class LannerObjectMessage extends LannerMessage implements ObjectMessage {
    private final AllowedClasses allowed;
    private @Nullable ByteBuffer serialized;

    /** The class of the object, if this application set it. Such bytes are its own and need no guard. */
    private @Nullable Class<?> ownClass;

    LannerObjectMessage(AllowedClasses allowed) {
        this.allowed = allowed;
    }

    @Override
    public void setObject(@Nullable Serializable object) throws JMSException {
        checkBodyWritable();
        serialized = object == null ? null : Serialization.write(object);
        ownClass = object == null ? null : object.getClass();
    }

    @Override
    public @Nullable Serializable getObject() throws MessageFormatException {
        if (serialized == null) {
            return null;
        }
        return ownClass != null
                ? Serialization.readOwn(serialized, ownClass)
                : Serialization.readReceived(serialized, allowed);
    }

    /** Deserializes once, and lets the cause of a refusal through. */
    @Override
    public <T> @Nullable T getBody(Class<T> wanted) throws JMSException {
        Serializable object = getObject();
        if (object != null && !wanted.isInstance(object)) {
            throw notAssignable(wanted);
        }
        return wanted.cast(object);
    }

    @Override
    BodyType bodyType() {
        return BodyType.OBJECT;
    }

    @Override
    @Nullable
    ByteBuffer encodeBody() {
        return serialized;
    }

    @Override
    void receiveBody(MessageView view) {
        serialized = view.body();
    }

    @Override
    void discardBody() {
        serialized = null;
        ownClass = null;
    }

    @Override
    boolean bodyFits(Class<?> wanted) {
        try {
            Serializable object = getObject();
            return object == null || wanted.isInstance(object);
        } catch (MessageFormatException unreadable) {
            return false;
        }
    }
}
