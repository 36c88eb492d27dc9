package dev.lanner.server.trigger;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Use;
import dev.lanner.jms.message.LannerDestination;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.jms.message.LannerTopic;
import dev.lanner.jms.message.Messages;
import dev.lanner.jms.message.Origin;
import dev.lanner.jms.message.SendHeaders;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.List;

/** One call of a handler. Once it has ended, a handler that runs on cannot send into the next message's transaction. */
final class HandlerCall implements TriggerContext {
    private static final Origin ORIGIN = new Origin() {
        @Override
        public void acknowledge() {
            // As in any session that acknowledges by itself.
        }

        @Override
        public void delete(QueueName name) throws JMSException {
            throw new jakarta.jms.IllegalStateException("Only the connection that made " + name + " can delete it.");
        }
    };

    private final Firing firing;
    private final List<String> arguments;
    private final Messages messages;
    private boolean ended;

    HandlerCall(Firing firing, List<String> arguments, Messages messages) {
        this.messages = messages;
        this.firing = firing;
        this.arguments = arguments;
    }

    Message message() {
        return messages.decode(firing.message().queued(), firing.message().bytes(), ORIGIN);
    }

    synchronized void end() {
        ended = true;
    }

    @Override
    public String triggerName() {
        return firing.trigger().name;
    }

    @Override
    public List<String> arguments() {
        return arguments;
    }

    @Override
    public TextMessage createTextMessage(String text) {
        return messages.text(text);
    }

    @Override
    public BytesMessage createBytesMessage() {
        return messages.bytes();
    }

    @Override
    public MapMessage createMapMessage() {
        return messages.map();
    }

    @Override
    public void send(String destination, Message message) throws JMSException {
        boolean isTopic = QueueName.foldCase(destination).startsWith("topic:");
        send(isTopic ? LannerTopic.named(destination) : LannerQueue.named(destination), message);
    }

    @Override
    public synchronized void send(Destination destination, Message message) throws JMSException {
        if (ended) {
            throw new jakarta.jms.IllegalStateException("Nothing was sent, because the handler's call is over.");
        }
        LannerDestination target = LannerDestination.of(destination);
        boolean persistent = message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT;
        try {
            var headers = new SendHeaders(
                    destination,
                    target,
                    persistent,
                    message.getJMSPriority(),
                    System.currentTimeMillis(),
                    0,
                    0,
                    firing.client().nextMessageId());
            firing.session().sender().send(target.name(), messages.encode(message, headers), Use.SEND);
        } catch (LannerException refusal) {
            throw new JMSException(refusal.getMessage(), refusal.code().name(), refusal);
        }
    }
}
