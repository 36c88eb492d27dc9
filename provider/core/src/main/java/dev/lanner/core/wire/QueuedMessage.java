package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * A message as a consumer or a browser gets it: the sender's bytes, and what the queue manager knows about them.
 *
 * @param deliveryCount 1 at first; more if an application may have seen the message
 * @param millisLeft how long the message has to live, or 0 for no limit
 * @param parts how many parts the message has; those after the first come by {@link Operation.FetchPart}
 * @param head the first part
 */
public record QueuedMessage(MessageRef ref, int deliveryCount, Reason reason, long millisLeft, int parts, byte[] head) {
    static QueuedMessage read(Decoder in) {
        return new QueuedMessage(
                MessageRef.read(in), in.count(), Reason.of(in.count()), in.number(), in.count(), in.bytes());
    }

    void write(Encoder out) {
        ref.write(out);
        out.number(deliveryCount)
                .number(reason.code())
                .number(millisLeft)
                .number(parts)
                .bytes(head);
    }
}
