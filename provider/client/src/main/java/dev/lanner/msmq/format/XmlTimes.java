package dev.lanner.msmq.format;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;

/** .NET's DateTime as XML text. It may or may not have an offset, and none is ever guessed or dropped. */
final class XmlTimes {
    private static final int OFFSET_SECONDS_MAX = 14 * 3600;

    private XmlTimes() {}

    /** An OffsetDateTime or a LocalDateTime. */
    static Temporal parse(String text) {
        if (text.indexOf('T') < 0) {
            return LocalDate.parse(text).atStartOfDay();
        }
        return (Temporal) DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
    }

    static OffsetDateTime zoned(String text) {
        if (parse(text) instanceof OffsetDateTime time) {
            return time;
        }
        throw new Misfit(Quoted.of(text)
                + " has no offset from UTC. Read it as a LocalDateTime, or as a Temporal for either kind.");
    }

    static LocalDateTime local(String text) {
        if (parse(text) instanceof LocalDateTime time) {
            return time;
        }
        throw new Misfit(Quoted.of(text)
                + " has an offset from UTC. Read it as an OffsetDateTime, or as a Temporal for either kind.");
    }

    static LocalDate date(String text) {
        LocalDateTime time = local(text);
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new Misfit(Quoted.of(text) + " has a time of day. Read it as a LocalDateTime.");
        }
        return time.toLocalDate();
    }

    static String print(Temporal value) {
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(Values.checkedYear(time));
        } else if (value instanceof LocalDate date) {
            return print(date.atStartOfDay());
        } else if (value instanceof Instant time) {
            return print(Values.inUtc(time)) + "Z";
        } else if (value instanceof ZonedDateTime time) {
            return print(time.toOffsetDateTime());
        }
        OffsetDateTime time = (OffsetDateTime) value;
        int seconds = time.getOffset().getTotalSeconds();
        boolean xmlHasOffset = seconds % 60 == 0 && Math.abs(seconds) <= OFFSET_SECONDS_MAX;
        return xmlHasOffset ? print(time.toLocalDateTime()) + time.getOffset() : print(time.toInstant());
    }
}
