package dev.lanner.ra.shared;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.message.Messages;
import jakarta.resource.spi.InvalidPropertyException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads properties. All are strings, so that a wrong value is refused here, by name, and not by a server's converter. */
public final class Settings {
    /** Whom a client trusts, and who it is. Each group is inherited whole or not at all. */
    private static final List<Set<String>> TLS_OPTIONS =
            List.of(Set.of("pin", "trust", "trustPasswordFile"), Set.of("certificate", "key", "keyPasswordFile"));

    private Settings() {}

    /** Gives the URL that applies where none is set. */
    public interface Inherited {
        String url() throws InvalidPropertyException;
    }

    /** Servers pass an unset property as null or as an empty string. */
    public static @Nullable String text(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** Options alone, such as {@code ?timeout=5s}, take the place of the inherited URL's options but those for TLS. */
    public static String url(@Nullable String own, Inherited inherited) throws InvalidPropertyException {
        if (own == null) {
            return inherited.url();
        }
        if (!own.startsWith("?")) {
            return own;
        }
        String base = inherited.url();
        var url = new StringBuilder(base.split("\\?", 2)[0] + own);
        for (Set<String> group : TLS_OPTIONS) {
            if (options(own, group).isEmpty()) {
                options(base, group).forEach(option -> url.append('&').append(option));
            }
        }
        return url.toString();
    }

    /** With no user it is {@link Login#NONE}, whatever the password. Throws if either is too long to be right. */
    public static Login login(@Nullable String user, @Nullable String password) {
        String name = text(user);
        return name == null ? Login.NONE : Login.of(name, password);
    }

    /** For a login in properties, where a password with no user is a mistake that would go unnoticed. */
    public static Login login(String property, @Nullable String user, @Nullable String password)
            throws InvalidPropertyException {
        if (text(user) == null && text(password) != null) {
            throw invalid(property, "It is not set, but a password is.");
        }
        return parse(property, () -> login(user, password));
    }

    public static @Nullable Path path(String property, @Nullable String value) throws InvalidPropertyException {
        try {
            return value == null ? null : Path.of(value);
        } catch (InvalidPathException failure) {
            throw invalid(property, value, "a file's name");
        }
    }

    /** As a log line names a destination. */
    public static String described(QueueName name) {
        return "the %s '%s'".formatted(name.isTopic() ? "topic" : "queue", name.topicName());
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

    private static List<String> options(String url, Set<String> names) {
        int question = url.indexOf('?');
        return Arrays.stream(url.substring(question < 0 ? url.length() : question + 1)
                        .split("&", -1))
                .filter(option -> names.contains(option.split("=", 2)[0]))
                .toList();
    }
}
