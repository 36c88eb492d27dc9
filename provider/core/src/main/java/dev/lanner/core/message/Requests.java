package dev.lanner.core.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Guids;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a sender asks of the queue manager through properties. A value may also be text, as a tool or a bridge sets it.
 * A slip is refused, because reading it as "no" could let a message or its receipt be dropped.
 *
 * @param acknowledge MSMQ's flags
 * @param deadLetter null if the sender leaves that to the queue
 * @param journal whether the machine journal gets a copy
 */
public record Requests(
        int acknowledge,
        @Nullable QueueName adminQueue,
        @Nullable Boolean deadLetter,
        @Nullable QueueName deadLetterQueue,
        boolean journal) {
    public static final int POSITIVE_ARRIVAL = 1;
    public static final int POSITIVE_RECEIVE = 2;
    public static final int NEGATIVE_ARRIVAL = 4;
    public static final int NEGATIVE_RECEIVE = 8;
    public static final int LABEL_LENGTH_MAX = 249;

    public static final Requests NONE = new Requests(0, null, null, null, false);

    /** A receipt asks for nothing, and is not what the sender signed or encrypted, so it leaves these out. */
    static final List<String> NAMES = List.of(
            PropertyNames.ACKNOWLEDGE,
            PropertyNames.ADMIN_QUEUE,
            PropertyNames.DEAD_LETTER,
            PropertyNames.DEAD_LETTER_QUEUE,
            PropertyNames.JOURNAL,
            PropertyNames.TRACE,
            PropertyNames.TIME_TO_REACH_QUEUE,
            PropertyNames.CONNECTOR_TYPE,
            PropertyNames.SENDER_CERTIFICATE,
            PropertyNames.DIGITAL_SIGNATURE,
            PropertyNames.HASH_ALGORITHM,
            PropertyNames.AUTHENTICATION_PROVIDER_NAME,
            PropertyNames.AUTHENTICATION_PROVIDER_TYPE,
            PropertyNames.ENCRYPTION_ALGORITHM,
            PropertyNames.DESTINATION_SYMMETRIC_KEY,
            PropertyNames.TRANSACTION_STATUS_QUEUE);

    private static final List<String> NEED_A_CONNECTOR = List.of(
            PropertyNames.DIGITAL_SIGNATURE,
            PropertyNames.DESTINATION_SYMMETRIC_KEY,
            PropertyNames.AUTHENTICATION_PROVIDER_NAME);

    private static final int ALL_FLAGS = 0x0F;
    private static final long UNSIGNED_MAX = 0xFFFF_FFFFL;

    /** Also checks the MSMQ fields that are only carried. */
    static Requests of(Map<String, ? extends @Nullable Object> properties) {
        if (properties.isEmpty()) {
            return NONE;
        }
        checkCarried(properties);
        int acknowledge = (int) number(properties, PropertyNames.ACKNOWLEDGE, 0, ALL_FLAGS);
        QueueName adminQueue = queue(properties, PropertyNames.ADMIN_QUEUE);
        QueueName deadLetterQueue = queue(properties, PropertyNames.DEAD_LETTER_QUEUE);
        Boolean deadLetter = flag(properties, PropertyNames.DEAD_LETTER);
        if (acknowledge != 0 && adminQueue == null) {
            throw refusal(
                    ErrorCode.MISSING_PROPERTY,
                    "it asks for acknowledgments, but names no administration queue. Set " + PropertyNames.ADMIN_QUEUE);
        }
        if (deadLetterQueue != null && Boolean.FALSE.equals(deadLetter)) {
            throw refusal(ErrorCode.INVALID_PROPERTY, "it names a dead-letter queue, but turns dead-lettering off");
        }
        return new Requests(
                acknowledge,
                acknowledge == 0 ? null : adminQueue,
                deadLetterQueue == null ? deadLetter : Boolean.TRUE,
                deadLetterQueue,
                Boolean.TRUE.equals(flag(properties, PropertyNames.JOURNAL)));
    }

    /** Whether the fixed header alone cannot say it. */
    public boolean needsProperties() {
        return acknowledge != 0 || deadLetterQueue != null || journal;
    }

    private static void checkCarried(Map<String, ? extends @Nullable Object> properties) {
        number(properties, PropertyNames.APP_SPECIFIC, Integer.MIN_VALUE, UNSIGNED_MAX);
        number(properties, PropertyNames.BODY_TYPE, Integer.MIN_VALUE, UNSIGNED_MAX);
        number(properties, PropertyNames.TIME_TO_REACH_QUEUE, 0, Long.MAX_VALUE);
        flag(properties, PropertyNames.TRACE);
        Object label = properties.get(PropertyNames.LABEL);
        if (label != null && label.toString().length() > LABEL_LENGTH_MAX) {
            throw refusal(
                    ErrorCode.LABEL_TOO_LONG,
                    "its label has %d characters, but the limit is %d"
                            .formatted(label.toString().length(), LABEL_LENGTH_MAX));
        }
        if (label != null && label.toString().indexOf('\0') >= 0) {
            throw invalid(PropertyNames.LABEL, label, "text without a NUL");
        }
        checkBase64(properties, PropertyNames.EXTENSION);
        checkConnector(properties);
    }

    private static void checkConnector(Map<String, ? extends @Nullable Object> properties) {
        checkBase64(properties, PropertyNames.SENDER_CERTIFICATE);
        checkBase64(properties, PropertyNames.DIGITAL_SIGNATURE);
        checkBase64(properties, PropertyNames.DESTINATION_SYMMETRIC_KEY);
        number(properties, PropertyNames.HASH_ALGORITHM, 0, Integer.MAX_VALUE);
        number(properties, PropertyNames.ENCRYPTION_ALGORITHM, 0, Integer.MAX_VALUE);
        number(properties, PropertyNames.AUTHENTICATION_PROVIDER_TYPE, 0, Integer.MAX_VALUE);
        queue(properties, PropertyNames.TRANSACTION_STATUS_QUEUE);
        Object connector = properties.get(PropertyNames.CONNECTOR_TYPE);
        if (connector != null && Guids.parse(connector.toString()) == null) {
            throw invalid(PropertyNames.CONNECTOR_TYPE, connector, "a GUID");
        }
        for (String name : NEED_A_CONNECTOR) {
            if (connector == null && properties.get(name) != null) {
                throw refusal(
                        ErrorCode.MISSING_CONNECTOR_TYPE,
                        "it has the property %s, but no connector type. Set %s"
                                .formatted(name, PropertyNames.CONNECTOR_TYPE));
            }
        }
    }

    /** The refusal does not quote the value, which may be a key. */
    private static void checkBase64(Map<String, ? extends @Nullable Object> properties, String name) {
        Object value = properties.get(name);
        try {
            if (value != null) {
                byte[] unused = Base64.getDecoder().decode(value.toString());
            }
        } catch (IllegalArgumentException notBase64) {
            throw refusal(ErrorCode.INVALID_PROPERTY, "its property %s is not Base64. Encode it".formatted(name));
        }
    }

    private static long number(Map<String, ? extends @Nullable Object> properties, String name, long least, long most) {
        Object value = properties.get(name);
        if (value == null) {
            return 0;
        }
        try {
            long number = value instanceof Integer whole ? whole : Long.parseLong(value.toString());
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException notWhole) {
            // The refusal below covers this too.
        }
        throw invalid(name, value, "a whole number from %d to %d".formatted(least, most));
    }

    private static @Nullable Boolean flag(Map<String, ? extends @Nullable Object> properties, String name) {
        Object value = properties.get(name);
        if (value == null) {
            return null;
        }
        if (!value.toString().equalsIgnoreCase("true") && !value.toString().equalsIgnoreCase("false")) {
            throw invalid(name, value, "true or false");
        }
        return Boolean.valueOf(value.toString());
    }

    private static @Nullable QueueName queue(Map<String, ? extends @Nullable Object> properties, String name) {
        Object value = properties.get(name);
        try {
            return value == null ? null : QueueName.parse(value.toString());
        } catch (LannerException e) {
            throw new LannerException(
                    e.code() == ErrorCode.INVALID_QUEUE_NAME ? ErrorCode.INVALID_FORMAT_NAME : e.code(),
                    "The message was not sent, because of its property " + name + ". " + e.getMessage());
        }
    }

    private static LannerException invalid(String name, @Nullable Object value, String allowed) {
        return refusal(
                ErrorCode.INVALID_PROPERTY,
                "its property %s is %s. Use %s".formatted(name, Quoted.of(String.valueOf(value)), allowed));
    }

    private static LannerException refusal(ErrorCode code, String cause) {
        return new LannerException(code, "The message was not sent: " + cause + ".");
    }
}
