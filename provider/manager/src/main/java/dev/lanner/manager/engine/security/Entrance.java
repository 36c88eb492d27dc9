package dev.lanner.manager.engine.security;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a link reached the queue manager, as its transport vouches.
 *
 * @param address the peer's host, without a port
 * @param certifiedUser the name in a client certificate that the transport has verified
 */
public record Entrance(
        boolean inProcess,
        String address,
        boolean loopback,
        boolean encrypted,
        @Nullable String certifiedUser) {
    public static final Entrance IN_PROCESS = new Entrance(true, "in-process", true, true, null);

    public static Entrance network(
            String address, boolean loopback, boolean encrypted, @Nullable String certifiedUser) {
        return new Entrance(false, address, loopback, encrypted, certifiedUser);
    }

    /** The address, or its /64 if it is IPv6, of which one host can use every address. */
    String origin() {
        String[] groups = address.split(":");
        return groups.length == 8 ? String.join(":", Arrays.copyOf(groups, 4)) : address;
    }
}
