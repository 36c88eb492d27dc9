package dev.lanner.jms.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes messages, and turns them into bytes and back. */
public final class Messages {
    private final AllowedClasses allowed;

    public Messages(AllowedClasses allowed) {
        this.allowed = allowed;
    }

    /** Takes the value of a URL's {@code allowedClasses}, and throws if that is wrong. */
    public static Messages allowing(String patterns) {
        return new Messages(AllowedClasses.parse(patterns));
    }

    public Message message() {
        return new LannerMessage();
    }

    /** A message that knows which session made it. */
    public Message messageOf(Session maker) {
        return new LannerMessage(maker);
    }

    public TextMessage text(@Nullable String text) {
        return new LannerTextMessage(text);
    }

    public BytesMessage bytes() {
        return new LannerBytesMessage();
    }

    public MapMessage map() {
        return new LannerMapMessage();
    }

    public StreamMessage stream() {
        return new LannerStreamMessage();
    }

    public ObjectMessage object(@Nullable Serializable object) throws JMSException {
        var message = new LannerObjectMessage(allowed);
        message.setObject(object);
        return message;
    }

    /** Takes a snapshot of a message, ours or another provider's, and then sets the send's headers on it. */
    public EncodedMessage encode(@Nullable Message message, SendHeaders headers) throws JMSException {
        if (message == null) {
            throw new MessageFormatException(
                    "Nothing was sent: the message is null.", ErrorCode.INVALID_ARGUMENT.name());
        }
        LannerMessage own = message instanceof LannerMessage ours ? ours : ForeignMessages.copy(message, allowed);
        EncodedMessage encoded;
        try {
            Destination given = own.getJMSReplyTo();
            LannerDestination replyTo = given == null ? null : LannerDestination.of(given);
            encoded = envelope(own, headers, replyTo)
                    .encodeSpelled(
                            headers.target().toString(),
                            replyTo == null ? null : replyTo.toString(),
                            own.bodyType(),
                            own.encodeBody());
        } catch (LannerException e) {
            throw Failures.format(e);
        }
        MessageHeaders.setSent(message, headers);
        return encoded;
    }

    /**
     * A read-only message that decodes itself as it is used.
     *
     * @param whole all parts of a message that the queue manager has validated; kept, and never changed
     */
    public LannerMessage decode(QueuedMessage queued, byte[] whole, Origin origin) {
        MessageView view = MessageView.of(whole);
        LannerMessage message = switch (view.bodyType()) {
            case NONE -> new LannerMessage();
            case TEXT -> new LannerTextMessage(null);
            case BYTES -> new LannerBytesMessage();
            case MAP -> new LannerMapMessage();
            case STREAM -> new LannerStreamMessage();
            case OBJECT -> new LannerObjectMessage(allowed);
        };
        message.setReceived(view, queued, origin);
        return message;
    }

    private static Envelope envelope(LannerMessage message, SendHeaders headers, @Nullable LannerDestination replyTo) {
        return new Envelope(
                headers.id(),
                headers.target().name(),
                headers.persistent(),
                headers.priority(),
                headers.timestamp(),
                headers.timeToLive(),
                headers.deliveryDelay(),
                message.correlationId(),
                replyTo == null ? null : replyTo.name(),
                message.getJMSType(),
                message.propertiesToSend());
    }
}
