package dev.lanner.core.name;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lengths of time as users write them in URLs and commands. */
public final class Durations {
    public static final String EXAMPLES = "500ms, 30s, 2m, 1h or 7d";

    private static final Pattern FORM = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    private Durations() {}

    /** Null unless the text is 0, or a whole number and a unit. */
    public static @Nullable Duration parse(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (parts.matches()) {
            return Duration.of(Long.parseLong(parts.group(1)), UNITS.get(parts.group(2)));
        }
        return text.equals("0") ? Duration.ZERO : null;
    }

    /** For people to read, in the two largest units. */
    public static String roughly(long millis) {
        if (millis > 0 && millis < 1000) {
            return millis + "ms";
        }
        Duration age = Duration.ofMillis(millis);
        if (age.toDays() > 0) {
            return age.toDays() + "d " + age.toHoursPart() + "h";
        }
        if (age.toHours() > 0) {
            return age.toHours() + "h " + age.toMinutesPart() + "m";
        }
        return (age.toMinutes() > 0 ? age.toMinutes() + "m " : "") + age.toSecondsPart() + "s";
    }
}
