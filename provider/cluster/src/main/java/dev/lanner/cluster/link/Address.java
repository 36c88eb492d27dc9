package dev.lanner.cluster.link;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a member takes calls from the others. */
public record Address(String host, int port) {
    public static final int DEFAULT_PORT = 18012;

    private static final Pattern FORM = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+])(?::(\\d{1,5}))?");
    private static final int PORT_MAX = 65_535;

    public static Address parse(String text) {
        Matcher parts = FORM.matcher(text);
        int port = !parts.matches() ? 0 : parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
        if (port < 1 || port > PORT_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A member's address is HOST or HOST:PORT, with a port from 1 to %d, but was %s."
                            .formatted(PORT_MAX, Quoted.of(text)));
        }
        return new Address(parts.group(1).toLowerCase(Locale.ROOT), port);
    }

    /** Looks the host up each time, because a member that is replaced may keep its name. */
    InetSocketAddress resolve() {
        return new InetSocketAddress(host, port);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
