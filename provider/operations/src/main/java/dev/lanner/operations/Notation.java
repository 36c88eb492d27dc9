package dev.lanner.operations;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Durations;
import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.QueueProperties;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as people write them in options, variables and files. Text that is not one throws {@code INVALID_ARGUMENT}. */
public final class Notation {
    public static final String NO_LIMIT = "none";

    private static final List<String> SIZE_UNITS = List.of("B", "KB", "MB", "GB", "TB");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}) ?([KMGT]?B)");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Notation() {}

    /** Bytes. The unit is required, because MSMQ's users would read a bare number as kilobytes. */
    public static long sizeLimit(String text) {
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
            throw invalid(Quoted.of(text) + " is too large. For no limit, use " + NO_LIMIT + ".");
        }
        return count << shift;
    }

    /** What {@link #sizeLimit} reads back as the same number. */
    public static String sizeText(long bytes) {
        if (bytes == QueueProperties.UNLIMITED) {
            return NO_LIMIT;
        }
        int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, SIZE_UNITS.size() - 1);
        return (bytes >> (10 * unit)) + SIZE_UNITS.get(unit);
    }

    public static Duration duration(String text) {
        Duration duration = Durations.parse(text);
        if (duration == null) {
            throw isNot(text, "a time such as " + Durations.EXAMPLES);
        }
        return duration;
    }

    /** Milliseconds. */
    public static long timeLimit(String text) {
        return text.equalsIgnoreCase(NO_LIMIT)
                ? QueueProperties.UNLIMITED
                : duration(text).toMillis();
    }

    /** Milliseconds, in the largest unit that loses nothing. */
    public static String timeText(long millis) {
        if (millis == QueueProperties.UNLIMITED) {
            return NO_LIMIT;
        }
        for (String unit : List.of("d", "h", "m", "s")) {
            long each = duration("1" + unit).toMillis();
            if (millis > 0 && millis % each == 0) {
                return millis / each + unit;
            }
        }
        return millis + "ms";
    }

    public static long number(String text, long least, long most) {
        try {
            long number = Long.parseLong(text);
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException notANumber) {
            // The refusal below covers this too.
        }
        throw isNot(text, "a whole number from %d to %d".formatted(least, most));
    }

    public static boolean flag(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw isNot(text, "true or false");
        }
        return Boolean.parseBoolean(text);
    }

    /** {@link UUID#fromString} alone would pad a GUID that has lost a digit. */
    public static UUID guid(String text) {
        if (!GUID.matcher(text).matches()) {
            throw isNot(text, "a GUID of 8-4-4-4-12 hex digits");
        }
        return UUID.fromString(text);
    }

    /** With commas between them. */
    public static List<String> hosts(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(String::strip)
                .filter(host -> !host.isEmpty())
                .map(Notation::host)
                .toList();
    }

    /** An IPv6 address has at least two colons, and a name with a port has one. */
    public static String host(String text) {
        if (!text.matches("[\\p{L}\\p{N}._-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,8}(%[\\w.-]+)?]?")) {
            throw invalid(Quoted.of(text) + " is not a host's name or address. Give it with no scheme, port or path.");
        }
        return text;
    }

    /** The choice whose {@link #word} this is, in any letter case. */
    public static <E extends Enum<E>> E choice(String text, E[] choices) {
        List<String> words = Arrays.stream(choices).map(Notation::word).toList();
        int index = words.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw invalid("%s is not one of %s.%s"
                    .formatted(Quoted.of(text), String.join(", ", words), suggestion(text, words)));
        }
        return choices[index];
    }

    public static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A sentence, after a space, with the known name that is nearest. Empty if none is near. */
    public static String suggestion(String given, Collection<String> known) {
        return known.stream()
                .filter(name -> letters(name).equalsIgnoreCase(letters(given)))
                .findFirst()
                .or(() -> NearNames.of(given, known).stream().findFirst())
                .map(" Did you mean '%s'?"::formatted)
                .orElse("");
    }

    /** The same for max-retry-delay, max_retry_delay and maxRetryDelay. */
    private static String letters(String name) {
        return name.replaceAll("[-_. ]", "");
    }

    private static LannerException isNot(String text, String expected) {
        return invalid(Quoted.of(text) + " is not " + expected + ".");
    }

    private static LannerException invalid(String message) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
