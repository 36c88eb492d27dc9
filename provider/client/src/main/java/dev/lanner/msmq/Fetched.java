package dev.lanner.msmq;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.jms.message.Messages;
import dev.lanner.jms.message.Origin;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import dev.lanner.msmq.format.BodyFormatException;
import jakarta.jms.JMSException;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A message as the queue manager gave it.
 *
 * @param omitted what the read filter left out
 * @param jms decodes objects, behind the connection's allow-list
 * @param host the peer that it was read from, or empty
 */
record Fetched(WholeMessage whole, Set<Property> omitted, Messages jms, String host) {
    /** A JMS message is made here only for its body. */
    private static final Origin NO_SESSION = new Origin() {
        @Override
        public void acknowledge() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void delete(QueueName queue) {
            throw new UnsupportedOperationException();
        }
    };

    QueuedMessage queued() {
        return whole.queued();
    }

    MessageView view() {
        return MessageView.of(whole.bytes());
    }

    /** A name in a message that was read from a peer means what it means there. */
    @Nullable
    String nameHere(@Nullable Object name) {
        if (name == null) {
            return null;
        }
        return host.isEmpty()
                ? name.toString()
                : MessageQueue.parse(name.toString()).seenFromOutside(host).toString();
    }

    long lookupId() {
        return queued().ref().lookupId();
    }

    void require(Property wanted) {
        if (omitted.contains(wanted)) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_OPERATION,
                    "The property %s was not read with this message. Add it to the queue's read filter."
                            .formatted(wanted));
        }
    }

    /** The body as a String, a byte[], a Map, a List or a deserialized object. */
    @Nullable
    Object naturalBody() {
        MessageView view = view();
        try {
            return switch (view.bodyType()) {
                case NONE -> null;
                case TEXT -> view.textBody();
                case BYTES -> Arrays.copyOfRange(whole.bytes(), view.bodyOffset(), whole.bytes().length);
                case MAP -> view.mapBody();
                case STREAM -> view.streamBody();
                case OBJECT -> jms.decode(queued(), whole.bytes(), NO_SESSION).getBody(Object.class);
            };
        } catch (JMSException | LannerException unreadable) {
            throw new BodyFormatException(String.valueOf(unreadable.getMessage()), unreadable);
        }
    }
}
