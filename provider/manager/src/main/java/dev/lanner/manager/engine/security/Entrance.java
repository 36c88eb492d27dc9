package dev.lanner.manager.engine.security;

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
}
