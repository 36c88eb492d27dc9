package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.Quoted;
import java.time.Duration;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Ids as MSMQ writes them, {@code guid\counter}. They travel as JMS writes them, with {@code ID:} in front. */
final class Ids {
    /** What .NET shows for a received message without a correlation id. */
    static final String ZERO = text(new MessageId(new UUID(0, 0), 0));

    private static final String PREFIX = "ID:";

    private Ids() {}

    static String text(MessageId id) {
        return id.toString().substring(PREFIX.length());
    }

    /** A message id is recognised with or without its prefix, and in any letter case. Other text stays as it is. */
    static @Nullable CorrelationId correlation(String text) {
        if (text.isEmpty() || text.equals(ZERO)) {
            return null;
        }
        return CorrelationId.inAnySpelling(text);
    }

    static String text(CorrelationId correlation) {
        MessageId id = MessageId.parse(correlation.text());
        return id == null ? correlation.text() : text(id);
    }

    static String selectId(String text) {
        MessageId id = MessageId.inAnySpelling(required(text, "message id"));
        if (id == null) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.INVALID_PARAMETER,
                    "A message id is a GUID, a backslash and a number, but was " + Quoted.of(text) + ".");
        }
        return "JMSMessageID = '" + id + "'";
    }

    static String selectCorrelation(String text) {
        CorrelationId id = correlation(required(text, "correlation id"));
        if (!UTF_8.newEncoder().canEncode(text)) { // On the wire it would turn into '?', and find another's message.
            throw new MessageQueueException(
                    MessageQueueErrorCode.INVALID_PARAMETER,
                    "The correlation id " + Quoted.of(text)
                            + " has half of a surrogate pair, which no message can hold.");
        }
        return id == null ? "JMSCorrelationID IS NULL" : selectText(id.text());
    }

    /**
     * Searches for the usual spelling, and then for the text as it is, which only a JMS sender can have stored. A selector
     * with both would have to scan the queue.
     */
    static @Nullable Message findByCorrelation(
            String text, Duration wait, BiFunction<String, Duration, @Nullable Message> search) {
        String usual = selectCorrelation(text);
        Message found = search.apply(usual, wait);
        return found != null || text.isEmpty() || usual.equals(selectText(text))
                ? found
                : search.apply(selectText(text), Duration.ZERO);
    }

    private static String selectText(String correlation) {
        return "JMSCorrelationID = '" + correlation.replace("'", "''") + "'";
    }

    static String selectLookupId(long lookupId) {
        return PropertyNames.LOOKUP_ID + " = " + lookupId;
    }
}
