package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * An outgoing queue at one moment.
 *
 * @param destination the queue that its messages are for
 * @param nextHop the peer that gets them first
 * @param oldestMillis how long the first of them has waited
 */
public record OutgoingStatus(
        QueueStatus queue, String destination, String nextHop, LinkStatus link, long oldestMillis) {
    static OutgoingStatus read(Decoder in) {
        return new OutgoingStatus(QueueStatus.read(in), in.text(), in.text(), LinkStatus.read(in), in.number());
    }

    void write(Encoder out) {
        queue.write(out);
        link.write(out.text(destination).text(nextHop));
        out.number(oldestMillis);
    }
}
