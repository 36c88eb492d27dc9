package dev.lanner.jms.message;

import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Copies another provider's message into one of ours, through the standard interfaces alone. */
final class ForeignMessages {
    private static final int CHUNK_BYTES = 8192;

    private ForeignMessages() {}

    static LannerMessage copy(Message foreign, AllowedClasses allowed) throws JMSException {
        LannerMessage copy = copyBody(foreign, allowed);
        copy.setJMSType(foreign.getJMSType());
        copy.setJMSReplyTo(usableReplyTo(foreign.getJMSReplyTo()));
        String correlationId = foreign.getJMSCorrelationID();
        if (correlationId != null) {
            copy.setJMSCorrelationID(correlationId);
        } else {
            copy.setJMSCorrelationIDAsBytes(correlationBytes(foreign));
        }
        for (Enumeration<?> names = foreign.getPropertyNames(); names.hasMoreElements(); ) {
            // Some providers allow names that are not identifiers. They travel as they are.
            String name = (String) names.nextElement();
            copy.properties().values().put(name, PropertyBag.checkValue(name, foreign.getObjectProperty(name)));
        }
        return copy;
    }

    private static LannerMessage copyBody(Message foreign, AllowedClasses allowed) throws JMSException {
        if (foreign instanceof TextMessage text) {
            return new LannerTextMessage(text.getText());
        }
        if (foreign instanceof BytesMessage bytes) {
            return copyBytes(bytes);
        }
        if (foreign instanceof MapMessage map) {
            return copyMap(map);
        }
        if (foreign instanceof StreamMessage stream) {
            return copyStream(stream);
        }
        if (foreign instanceof ObjectMessage object) {
            var copy = new LannerObjectMessage(allowed);
            copy.setObject(object.getObject());
            return copy;
        }
        return new LannerMessage();
    }

    private static LannerMessage copyBytes(BytesMessage foreign) throws JMSException {
        var copy = new LannerBytesMessage();
        byte[] chunk = new byte[CHUNK_BYTES];
        foreign.reset();
        for (int count = foreign.readBytes(chunk); count > 0; count = foreign.readBytes(chunk)) {
            copy.writeBytes(chunk, 0, count);
        }
        foreign.reset();
        return copy;
    }

    private static LannerMessage copyMap(MapMessage foreign) throws JMSException {
        var copy = new LannerMapMessage();
        for (Enumeration<?> names = foreign.getMapNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            copy.setObject(name, foreign.getObject(name));
        }
        return copy;
    }

    private static LannerMessage copyStream(StreamMessage foreign) throws JMSException {
        var copy = new LannerStreamMessage();
        foreign.reset();
        try {
            while (true) {
                copy.writeObject(foreign.readObject());
            }
        } catch (MessageEOFException end) {
            foreign.reset();
            return copy;
        }
    }

    /** Jakarta Messaging lets a provider drop another's reply-to. We keep it if it can name a destination of ours. */
    private static @Nullable Destination usableReplyTo(@Nullable Destination replyTo) {
        try {
            return replyTo == null ? null : LannerDestination.of(replyTo);
        } catch (InvalidDestinationException unusable) {
            return null;
        }
    }

    private static byte @Nullable [] correlationBytes(Message foreign) throws JMSException {
        try {
            return foreign.getJMSCorrelationIDAsBytes();
        } catch (UnsupportedOperationException optional) {
            return null;
        }
    }
}
