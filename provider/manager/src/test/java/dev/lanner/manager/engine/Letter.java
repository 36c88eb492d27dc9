package dev.lanner.manager.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueuedMessage;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A message for a test to send. Its body is its text, padded with spaces to its size. */
final class Letter {
    final String text;
    final Map<String, Object> properties = new HashMap<>();
    boolean persistent = true;
    int priority = 4;
    long timeToLive;
    long delay;
    int size;
    String correlationId;
    QueueName replyTo;

    private Letter(String text) {
        this.text = text;
    }

    static Letter of(Object text) {
        return new Letter(text.toString());
    }

    static String textOf(QueuedMessage message) {
        return UTF_8.decode(MessageView.of(message.head()).body()).toString().strip();
    }

    Letter express() {
        return persistent(false);
    }

    Letter persistent(boolean value) {
        persistent = value;
        return this;
    }

    Letter priority(int value) {
        priority = value;
        return this;
    }

    Letter living(long millis) {
        timeToLive = millis;
        return this;
    }

    Letter delayed(long millis) {
        delay = millis;
        return this;
    }

    Letter sized(int bytes) {
        size = bytes;
        return this;
    }

    Letter correlated(String id) {
        correlationId = id;
        return this;
    }

    Letter replyTo(String queue) {
        replyTo = QueueName.parse(queue);
        return this;
    }

    Letter with(String property, Object value) {
        properties.put(property, value);
        return this;
    }

    Letter deadLetter(boolean asked) {
        return with(PropertyNames.DEAD_LETTER, asked);
    }

    byte[] encode(String queue, MessageId id) {
        String body = text + " ".repeat(Math.max(0, size - text.length()));
        CorrelationId correlation = correlationId == null ? null : new CorrelationId.Text(correlationId);
        return new Envelope(
                        id,
                        QueueName.parse(queue),
                        persistent,
                        priority,
                        1,
                        timeToLive,
                        delay,
                        correlation,
                        replyTo,
                        null,
                        properties)
                .encode(BodyType.BYTES, ByteBuffer.wrap(body.getBytes(UTF_8)))
                .joined();
    }
}
