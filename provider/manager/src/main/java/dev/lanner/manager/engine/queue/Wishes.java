package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.Requests;
import dev.lanner.core.wire.Reason;

/**
 * The receipts and copies that a sender asked for. They ride in the entry, so that no event has to read the message.
 *
 * @param adminQueue a queue's id, or 0
 * @param adminElsewhere the name of that queue if it is an outgoing one, which may be let go and made again
 * @param deadLetterQueue a queue's id, or 0 for the queue manager's own
 * @param receiptTag the correlation tag of its receipts
 * @param receiptBytes the size of a receipt without the body
 */
public record Wishes(
        int acknowledge,
        long adminQueue,
        String adminElsewhere,
        long deadLetterQueue,
        boolean journal,
        long receiptTag,
        int receiptBytes,
        int bodyBytes) {
    public static final Wishes NONE = new Wishes(0, 0, "", 0, false, 0, 0, 0);

    static Wishes read(Decoder in) {
        return new Wishes(
                in.int8(), in.number(), in.text(), in.number(), in.bool(), in.int64(), in.count(), in.count());
    }

    void write(Encoder out) {
        out.int8(acknowledge)
                .number(adminQueue)
                .text(adminElsewhere)
                .number(deadLetterQueue)
                .bool(journal)
                .int64(receiptTag);
        out.number(receiptBytes).number(bodyBytes);
    }

    boolean wantsReceipt(Reason outcome) {
        int flag = switch (outcome) {
            case REACHED_QUEUE -> Requests.POSITIVE_ARRIVAL;
            case RECEIVED -> Requests.POSITIVE_RECEIVE;
            case UNCONFIRMED -> Requests.NEGATIVE_ARRIVAL | Requests.NEGATIVE_RECEIVE;
            default -> outcome.isAfterArrival() ? Requests.NEGATIVE_RECEIVE : Requests.NEGATIVE_ARRIVAL;
        };
        return (acknowledge & flag) != 0;
    }
}
