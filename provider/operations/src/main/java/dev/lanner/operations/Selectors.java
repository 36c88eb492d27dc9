package dev.lanner.operations;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.Quoted;

/** Selectors that find messages by an id that a user gave. The id stays text, whatever it holds. */
public final class Selectors {
    private Selectors() {}

    public static String byId(String id) {
        MessageId parsed = MessageId.inAnySpelling(id);
        if (parsed == null) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A message id is a GUID, a backslash and a number, but was %s. Quote it in a shell."
                            .formatted(Quoted.of(id)));
        }
        return "JMSMessageID = '" + parsed + "'";
    }

    public static String byCorrelationId(String id) {
        return "JMSCorrelationID = '" + CorrelationId.inAnySpelling(id).text().replace("'", "''") + "'";
    }

    public static String byLookupId(long lookupId) {
        return PropertyNames.LOOKUP_ID + " = " + lookupId;
    }
}
