package dev.lanner.web.access;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps other sites' pages from using a browser against this port. */
public final class Origins {
    /** Only a name can be pointed at this machine by someone else. */
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");

    private static final Pattern PORT = Pattern.compile("\\.?(:\\d*)?$");

    private final Set<String> names = new HashSet<>(Set.of("localhost"));
    private final boolean encrypted;

    /** A name that starts with {@code *.} covers one more label, as in a certificate. */
    public Origins(Collection<String> names, boolean encrypted) {
        this.encrypted = encrypted;
        names.forEach(name -> this.names.add(nameOf(name)));
    }

    /** Any port will do, because a tunnel or a container may have changed it. */
    public void checkHost(@Nullable String host) {
        String name = nameOf(host == null ? "" : host);
        int dot = name.indexOf('.');
        if (!names.contains(name)
                && !ADDRESS.matcher(name).matches()
                && !(dot > 0 && names.contains("*" + name.substring(dot)))) {
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "This server is not known as %s, so nothing was done. Use its address, or add the name to its setting http-hosts."
                            .formatted(Quoted.of(name)));
        }
    }

    /**
     * A page may be {@code https} where this port is not, behind a proxy.
     *
     * @param site the header {@code Sec-Fetch-Site}, which a browser also sends where it sends no origin
     */
    public void checkOrigin(@Nullable String origin, @Nullable String site, @Nullable String host) {
        boolean own = origin == null
                || origin.equalsIgnoreCase("https://" + host)
                || (!encrypted && origin.equalsIgnoreCase("http://" + host));
        if (!own || (site != null && !site.equals("same-origin") && !site.equals("none"))) {
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "The call came from a page of %s, so nothing was done. Have this server serve the page, with its setting http-pages."
                            .formatted(origin == null ? "another site" : Quoted.of(origin)));
        }
    }

    private static String nameOf(String host) {
        return PORT.matcher(host.toLowerCase(Locale.ROOT)).replaceFirst("");
    }
}
