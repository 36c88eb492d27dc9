package dev.lanner.manager.driver;

import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Link;
import dev.lanner.manager.engine.security.Entrance;
import org.jspecify.annotations.Nullable;

/** Keeps a driver running, on a single server or on the leader of a cluster. Any thread may call it. */
public interface Host {
    /** Throws while no engine runs here. */
    Port connect(Link.Receiver receiver, Entrance entrance);

    /** Throws while no engine runs here. */
    boolean hasUsers();

    /** False only if it is known that there are none. */
    default boolean mayHaveUsers() {
        return hasUsers();
    }

    /** The certificate for clients if none is given, or null to make one. */
    default @Nullable KeyFiles certificate() {
        return null;
    }

    void close();
}
