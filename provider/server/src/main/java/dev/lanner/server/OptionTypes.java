package dev.lanner.server;

import dev.lanner.core.name.Durations;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.operations.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values of options, as users write them. */
final class OptionTypes {
    static final String NO_LIMIT = "none";

    private static final List<String> SIZE_UNITS = List.of("B", "KB", "MB", "GB", "TB");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}) ?([KMGT]?B)");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private OptionTypes() {}

    /** Bytes. The unit is required, because MSMQ's users would read a bare number as kilobytes. */
    static final class SizeLimit implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (text.equalsIgnoreCase(NO_LIMIT)) {
                return QueueProperties.UNLIMITED;
            }
            Matcher parts = SIZE.matcher(text.equals("0") ? "0B" : text.toUpperCase(Locale.ROOT));
            if (!parts.matches()) {
                throw isNot(text, "a size such as 500B, 64KB, 10MB or 2GB, or " + NO_LIMIT);
            }
            long count = Long.parseLong(parts.group(1));
            int shift = 10 * SIZE_UNITS.indexOf(parts.group(2));
            if (count > Long.MAX_VALUE >> shift) {
                throw new TypeConversionException(Quoted.of(text) + " is too large. For no limit, use " + NO_LIMIT);
            }
            return count << shift;
        }
    }

    /** Milliseconds. */
    static final class TimeLimit implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return text.equalsIgnoreCase(NO_LIMIT)
                    ? QueueProperties.UNLIMITED
                    : duration(text).toMillis();
        }
    }

    static Duration duration(String text) {
        Duration duration = Durations.parse(text);
        if (duration == null) {
            throw isNot(text, "a time such as " + Durations.EXAMPLES);
        }
        return duration;
    }

    /** A date alone is its start, in UTC, which is how times are shown. */
    static Instant instant(String text) {
        try {
            return OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00Z")
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw isNot(text, "a date such as 2027-01-31, or a time such as 2027-01-31T08:00:00Z");
        }
    }

    /** {@link UUID#fromString} alone would pad a GUID that has lost a digit. */
    static UUID guid(String text) {
        if (!GUID.matcher(text).matches()) {
            throw isNot(text, "a GUID of 8-4-4-4-12 hex digits");
        }
        return UUID.fromString(text);
    }

    static <E extends Enum<E>> ITypeConverter<E> oneOf(E[] choices) {
        List<String> words = Arrays.stream(choices).map(Json::word).toList();
        return text -> {
            int index = words.indexOf(text.toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw isNot(text, "one of " + String.join(", ", words));
            }
            return choices[index];
        };
    }

    /** What {@link SizeLimit} reads back as the same number. */
    static String sizeLimit(long bytes) {
        if (bytes == QueueProperties.UNLIMITED) {
            return NO_LIMIT;
        }
        int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, SIZE_UNITS.size() - 1);
        return (bytes >> (10 * unit)) + SIZE_UNITS.get(unit);
    }

    private static TypeConversionException isNot(String text, String expected) {
        return new TypeConversionException(Quoted.of(text) + " is not " + expected);
    }
}
