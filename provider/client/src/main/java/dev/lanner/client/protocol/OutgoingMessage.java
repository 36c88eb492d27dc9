package dev.lanner.client.protocol;

import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageView;

/**
 * A message on its way out.
 *
 * @param ageMillis how much of its lifetime and its delay had passed before this send
 */
public record OutgoingMessage(EncodedMessage encoded, long ageMillis) {
    public boolean persistent() {
        return encoded.headers().persistent();
    }

    /** Whether a clock is running for it. */
    public boolean timed() {
        MessageView headers = encoded.headers();
        return headers.timeToLiveMillis() > 0 || headers.deliveryDelayMillis() > 0;
    }
}
