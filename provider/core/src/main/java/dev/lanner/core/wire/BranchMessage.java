package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * A message of a prepared XA branch.
 *
 * @param sent true if the branch sends it, false if it receives it
 * @param queue empty if the queue has been deleted since
 * @param bytes the size of the whole message
 * @param message its first part, or no bytes if that is damaged
 */
public record BranchMessage(boolean sent, String queue, int bytes, QueuedMessage message) {
    static BranchMessage read(Decoder in) {
        return new BranchMessage(in.bool(), in.text(), in.count(), QueuedMessage.read(in));
    }

    void write(Encoder out) {
        message.write(out.bool(sent).text(queue).number(bytes));
    }
}
