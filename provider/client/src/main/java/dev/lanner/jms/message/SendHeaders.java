package dev.lanner.jms.message;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import jakarta.jms.Destination;

/**
 * The headers that a send decides.
 *
 * @param destination the application's own object, whose name is {@code queue}
 * @param timestamp the clock at the send, from which expiration and delivery time count
 * @param timeToLive in milliseconds, or 0 for no limit
 * @param deliveryDelay in milliseconds
 */
public record SendHeaders(
        Destination destination,
        QueueName queue,
        boolean persistent,
        int priority,
        long timestamp,
        long timeToLive,
        long deliveryDelay,
        MessageId id) {}
