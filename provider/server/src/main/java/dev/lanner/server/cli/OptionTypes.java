package dev.lanner.server.cli;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.operations.Notation;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Iterator;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values of options, as users write them. */
public final class OptionTypes {
    private OptionTypes() {}

    public static final class SizeLimit implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return read(Notation::sizeLimit, text);
        }
    }

    /** What a shell offers for an option that takes one of these. */
    public abstract static class Words implements Iterable<String> {
        private final Enum<?>[] choices;

        protected Words(Enum<?>[] choices) {
            this.choices = choices;
        }

        @Override
        public Iterator<String> iterator() {
            return Stream.of(choices).map(Notation::word).iterator();
        }
    }

    public static final class KindWords extends Words {
        KindWords() {
            super(QueueProperties.Kind.values());
        }
    }

    public static final class DeadLetterWords extends Words {
        DeadLetterWords() {
            super(QueueProperties.DeadLetters.values());
        }
    }

    public static Duration duration(String text) {
        return read(Notation::duration, text);
    }

    public static UUID guid(String text) {
        return read(Notation::guid, text);
    }

    /** A date alone is its start, in UTC, which is how times are shown. */
    public static Instant instant(String text) {
        try {
            return OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00Z")
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new TypeConversionException(
                    Quoted.of(text) + " is not a date such as 2027-01-31, or a time such as 2027-01-31T08:00:00Z");
        }
    }

    public static <T> T read(Function<String, T> notation, String text) {
        try {
            return notation.apply(text);
        } catch (LannerException invalid) {
            throw new TypeConversionException(invalid.getMessage());
        }
    }
}
