package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import org.jspecify.annotations.Nullable;

/**
 * A message as a consumer or a browser gets it: the sender's bytes, and what the queue manager knows about them.
 *
 * @param deliveryCount 1 at first; more if an application may have seen the message
 * @param millisLeft how long the message has to live, or 0 for no limit
 * @param millisToWait until its delivery time or its retry
 * @param held for a browser, whether a consumer has it or has read it ahead
 * @param bytes the size of all its parts
 * @param parts how many parts the message has; those after the first come by {@link MessageOperation.FetchPart}
 * @param head the first part
 */
public record QueuedMessage(
        MessageRef ref,
        int deliveryCount,
        Reason reason,
        long millisLeft,
        long millisToWait,
        boolean held,
        Arrival arrival,
        int bytes,
        int parts,
        byte[] head) {
    /** One of {@link PropertyNames#PROVIDER_SET}, or null if the message does not have it. */
    public @Nullable Object supplied(String property) {
        boolean transacted = arrival.transaction() != 0;
        return switch (property) {
            case PropertyNames.DELIVERY_COUNT -> deliveryCount;
            case PropertyNames.CLASS -> reason == Reason.NONE ? null : reason.messageClass();
            case PropertyNames.REASON -> reason == Reason.NONE ? null : reason.name();
            case PropertyNames.LOOKUP_ID -> ref.lookupId();
            case PropertyNames.ARRIVED_TIME -> arrival.atMillis();
            case PropertyNames.ABORT_COUNT -> arrival.aborts();
            case PropertyNames.MOVE_COUNT -> arrival.moves();
            case PropertyNames.TRANSACTION_ID -> transacted ? arrival.transaction() : null;
            case PropertyNames.FIRST_IN_TRANSACTION -> transacted ? arrival.first() : null;
            case PropertyNames.LAST_IN_TRANSACTION -> transacted ? arrival.last() : null;
            case PropertyNames.USER_ID ->
                arrival.sender().isAuthenticated() ? arrival.sender().user() : null;
            case PropertyNames.ENCRYPTED -> arrival.sender().encrypted();
            default -> null;
        };
    }

    /** The headers and properties alone. */
    public QueuedMessage withoutBody() {
        return new QueuedMessage(
                ref,
                deliveryCount,
                reason,
                millisLeft,
                millisToWait,
                held,
                arrival,
                bytes,
                1,
                MessageView.of(head).withoutBody());
    }

    static QueuedMessage read(Decoder in) {
        return new QueuedMessage(
                MessageRef.read(in),
                in.count(),
                Reason.of(in.count()),
                in.number(),
                in.number(),
                in.bool(),
                Arrival.read(in),
                in.count(),
                in.count(),
                in.bytes());
    }

    void write(Encoder out) {
        ref.write(out);
        out.number(deliveryCount).number(reason.code()).number(millisLeft);
        arrival.write(out.number(millisToWait).bool(held));
        out.number(bytes).number(parts).bytes(head);
    }
}
