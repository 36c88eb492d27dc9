package dev.lanner.core.selector;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import org.jspecify.annotations.Nullable;

/** The headers that a selector may name. */
enum Header implements Expression {
    DELIVERY_MODE("JMSDeliveryMode", Kind.TEXT),
    PRIORITY("JMSPriority", Kind.NUMBER),
    MESSAGE_ID("JMSMessageID", Kind.TEXT),
    TIMESTAMP("JMSTimestamp", Kind.NUMBER),
    CORRELATION_ID("JMSCorrelationID", Kind.TEXT),
    TYPE("JMSType", Kind.TEXT);

    private static final Header[] ALL = values();

    private final String identifier;
    private final Kind kind;

    Header(String identifier, Kind kind) {
        this.identifier = identifier;
        this.kind = kind;
    }

    static @Nullable Header named(String identifier) {
        for (Header header : ALL) {
            if (header.identifier.equals(identifier)) {
                return header;
            }
        }
        return null;
    }

    /** The other headers. Read as properties they would always be missing, and the selector would never match. */
    static boolean isUnselectable(String identifier) {
        return switch (identifier) {
            case "JMSDestination", "JMSReplyTo", "JMSExpiration", "JMSDeliveryTime", "JMSRedelivered" -> true;
            default -> false;
        };
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        MessageView message = candidate.message();

        return switch (this) {
            case DELIVERY_MODE -> message.persistent() ? "PERSISTENT" : "NON_PERSISTENT";
            case PRIORITY -> message.priority();
            case MESSAGE_ID -> message.id().toString();
            case TIMESTAMP -> message.timestamp();
            case CORRELATION_ID -> {
                CorrelationId id = message.correlationId();
                yield id == null ? null : id.text();
            }
            case TYPE -> message.type();
        };
    }
}
