package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * A consumer of a queue, or a transaction that holds some of its messages.
 *
 * @param user empty without a login
 * @param selector empty for none; a long one is cut short
 * @param held messages that it has read ahead, or has not yet confirmed
 * @param oldestLookupId of the message that it has held longest, or 0
 * @param oldestHeldMillis how long that is
 */
public record ConsumerStatus(
        String user, String address, String selector, int held, long oldestLookupId, long oldestHeldMillis) {
    static ConsumerStatus read(Decoder in) {
        return new ConsumerStatus(in.text(), in.text(), in.text(), in.count(), in.number(), in.number());
    }

    void write(Encoder out) {
        out.text(user).text(address).text(selector).number(held);
        out.number(oldestLookupId).number(oldestHeldMillis);
    }
}
