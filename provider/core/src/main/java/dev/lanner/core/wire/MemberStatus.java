package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * One member of a topic at one moment.
 *
 * @param membership null for an ordinary queue, as opposed to a subscription
 */
public record MemberStatus(QueueStatus queue, @Nullable Membership membership, String selector) {
    static MemberStatus read(Decoder in) {
        return new MemberStatus(QueueStatus.read(in), Membership.read(in), in.text());
    }

    void write(Encoder out) {
        queue.write(out);
        Membership.write(membership, out);
        out.text(selector);
    }
}
