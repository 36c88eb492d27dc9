package dev.lanner.server;

import java.time.Duration;

/** Lengths of time for people to read, in their two largest units. */
final class Ages {
    private Ages() {}

    static String of(long millis) {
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
