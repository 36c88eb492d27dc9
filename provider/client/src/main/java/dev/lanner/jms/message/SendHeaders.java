package dev.lanner.jms.message;

import dev.lanner.core.message.MessageId;
import jakarta.jms.Destination;

/**
 * The headers that a send decides.
 *
 * @param destination the application's own object, which stands for {@code target}
 * @param timestamp the clock at the send, from which expiration and delivery time count
 * @param timeToLive in milliseconds, or 0 for no limit
 * @param deliveryDelay in milliseconds
 */
public record SendHeaders(
        Destination destination,
        LannerDestination target,
        boolean persistent,
        int priority,
        long timestamp,
        long timeToLive,
        long deliveryDelay,
        MessageId id) {}
