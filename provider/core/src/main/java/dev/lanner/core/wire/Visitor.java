package dev.lanner.core.wire;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Someone who has come to a {@link Gateway}, and whom the queue manager is to treat as it would on its own port.
 *
 * @param certifiedUser from {@link Gateway#certifiedUser}
 */
public record Visitor(
        InetAddress address, boolean encrypted, @Nullable String certifiedUser) {}
