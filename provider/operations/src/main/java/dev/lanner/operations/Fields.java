package dev.lanner.operations;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a JSON object that a user wrote. A null counts as left out, and each error names its field. */
final class Fields {
    private static final int SHOWN_MAX = 60;

    private final Map<String, ? extends @Nullable Object> fields;

    Fields(Map<String, ? extends @Nullable Object> fields, Collection<String> known) {
        this.fields = fields;
        for (String name : fields.keySet()) {
            if (!known.contains(name)) {
                List<String> near = NearNames.of(name, known);
                throw invalid("There is no field %s. %s"
                        .formatted(
                                Quoted.of(name),
                                near.isEmpty()
                                        ? "Put your own data in 'body' or 'properties'"
                                        : "The nearest is '%s'".formatted(near.get(0))));
            }
        }
    }

    static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ".");
    }

    static LannerException isNot(String what, @Nullable Object value, String expected) {
        String shown = value instanceof String text
                ? "the text " + Quoted.of(text)
                : value instanceof Map ? "an object" : value instanceof List ? "a list" : String.valueOf(value);
        return invalid("%s must be %s, but is %s"
                .formatted(what, expected, shown.length() > SHOWN_MAX ? shown.substring(0, SHOWN_MAX) + "..." : shown));
    }

    static byte[] base64(String what, @Nullable Object value) {
        try {
            if (value instanceof String text) {
                return Base64.getDecoder().decode(text);
            }
        } catch (IllegalArgumentException notBase64) {
            // The refusal below covers this too.
        }
        throw isNot(what, value, "Base64");
    }

    @Nullable
    Object get(String name) {
        return fields.get(name);
    }

    @Nullable
    String text(String name) {
        return typed(name, String.class, "text in quotes");
    }

    boolean flag(String name, boolean otherwise) {
        return requireNonNullElse(typed(name, Boolean.class, "true or false"), otherwise);
    }

    long number(String name, long least, long most, long otherwise) {
        Object value = get(name);
        if (value == null) {
            return otherwise;
        }
        if (value instanceof Integer || value instanceof Long) {
            long number = ((Number) value).longValue();
            if (number >= least && number <= most) {
                return number;
            }
        }
        throw isNot(
                named(name), value, "a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most));
    }

    long millis(String name, long otherwise) {
        return number(name, 0, Long.MAX_VALUE, otherwise);
    }

    byte @Nullable [] bytes(String name) {
        Object value = get(name);
        return value == null ? null : base64(named(name), value);
    }

    /** A name as it was spelled, once it is known to be one. */
    @Nullable
    String queue(String name) {
        String text = text(name);
        try {
            if (text != null) {
                QueueName unused = QueueName.parse(text);
            }
            return text;
        } catch (LannerException e) {
            throw new LannerException(e.code(), "%s must name a queue. %s".formatted(named(name), e.getMessage()), e);
        }
    }

    @Nullable
    Instant instant(String name) {
        String text = text(name);
        try {
            return text == null
                    ? null
                    : Instant.ofEpochMilli(Instant.parse(text).toEpochMilli());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw isNot(named(name), text, "a time such as 2027-01-31T08:00:00Z");
        }
    }

    /** Empty if it is left out. */
    Map<?, ?> object(String name) {
        Map<?, ?> object = typed(name, Map.class, "an object");
        return object == null ? Map.of() : object;
    }

    /** Empty if it is left out. */
    List<?> list(String name) {
        List<?> list = typed(name, List.class, "a list");
        return list == null ? List.of() : list;
    }

    void atMostOneOf(String one, String other) {
        if (get(one) != null && get(other) != null) {
            throw invalid("Give either '%s' or '%s', not both".formatted(one, other));
        }
    }

    static String named(String name) {
        return "The field '" + name + "'";
    }

    private <T> @Nullable T typed(String name, Class<T> type, String expected) {
        Object value = get(name);
        if (value != null && !type.isInstance(value)) {
            throw isNot(named(name), value, expected);
        }
        return type.cast(value);
    }
}
