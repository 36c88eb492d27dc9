package dev.lanner.ra.shared;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.jms.message.Messages;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads properties. All are strings, so that a wrong value is refused here, by name, and not by a server's converter. */
public final class Settings {
    private Settings() {}

    /** Gives the URL that applies where none is set. */
    public interface Inherited {
        String url() throws InvalidPropertyException;
    }

    /** Servers pass an unset property as null or as an empty string. */
    public static @Nullable String text(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** Options alone, such as {@code ?timeout=5s}, take the place of the inherited URL's options. */
    public static String url(@Nullable String own, Inherited inherited) throws InvalidPropertyException {
        if (own == null) {
            return inherited.url();
        }
        return own.startsWith("?") ? inherited.url().split("\\?", 2)[0] + own : own;
    }

    public static LannerUrl parseUrl(String property, String text) throws InvalidPropertyException {
        return parse(property, () -> {
            LannerUrl url = LannerUrl.parse(text);
            Messages unused = Messages.allowing(url.allowedClasses());
            return url;
        });
    }

    public static <T> T parse(String property, Supplier<T> parser) throws InvalidPropertyException {
        try {
            return parser.get();
        } catch (LannerException failure) {
            throw invalid(property, failure.getMessage());
        }
    }

    public static int number(String property, String value, int max) throws InvalidPropertyException {
        int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
        if (number < 1 || number > max) {
            throw invalid(property, value, "a whole number from 1 to " + max);
        }
        return number;
    }

    /** The first is the default. */
    public static String oneOf(String property, @Nullable String value, String... allowed)
            throws InvalidPropertyException {
        if (value != null && !List.of(allowed).contains(value)) {
            throw invalid(property, value, String.join(" or ", allowed));
        }
        return value == null ? allowed[0] : value;
    }

    public static InvalidPropertyException invalid(String property, String value, String allowed) {
        return invalid(property, "It must be " + allowed + ", but was " + Quoted.of(value) + ".");
    }

    public static InvalidPropertyException invalid(String property, String cause) {
        return new InvalidPropertyException("Lanner cannot use the property " + property + ". " + cause);
    }
}
