package dev.lanner.jms.message;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Arrival;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Carries messages from a sender to a receiver as a session and a queue manager would, and records what they ask. */
final class Post implements Origin {
    static final LannerQueue ORDERS = new LannerQueue(QueueName.parse("orders"));
    static final MessageId ID = new MessageId(new UUID(1, 2), 3);
    static final MessageRef REF = new MessageRef(4, 5);

    final Messages messages;
    final List<String> calls = new ArrayList<>();

    Post(String allowedClasses) {
        messages = new Messages(AllowedClasses.parse(allowedClasses));
    }

    static SendHeaders headers(long timeToLive) {
        return new SendHeaders(ORDERS, ORDERS, false, 9, 1000, timeToLive, 5, ID);
    }

    byte[] send(Message message) throws JMSException {
        return messages.encode(message, headers(60)).joined();
    }

    LannerMessage receive(byte[] bytes, int deliveryCount, Reason reason) {
        MessageView.of(bytes).validate();
        return messages.decode(
                new QueuedMessage(
                        REF,
                        deliveryCount,
                        reason,
                        0,
                        0,
                        false,
                        new Arrival(0, 0, 0, 0, false, false, Stamp.NONE),
                        0,
                        1,
                        bytes),
                bytes,
                this);
    }

    <T extends Message> T carry(Message message, Class<T> type) throws JMSException {
        return type.cast(receive(send(message), 1, Reason.NONE));
    }

    @Override
    public void acknowledge() {
        calls.add("acknowledge");
    }

    @Override
    public void delete(QueueName name) {
        calls.add("delete " + name);
    }
}
