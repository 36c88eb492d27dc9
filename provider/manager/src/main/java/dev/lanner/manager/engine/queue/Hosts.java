package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.PublicQueue;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The other queue managers that a name may mean. */
public interface Hosts {
    Hosts NONE = new Hosts() {
        @Override
        public Map<String, UUID> known() {
            return Map.of();
        }

        @Override
        public @Nullable String named(String host) {
            return null;
        }

        @Override
        public Stream<PublicQueue> publicQueues() {
            return Stream.empty();
        }
    };

    /** Each host's name and id, in order of name. The id is all zeros until the host has been heard of. */
    Map<String, UUID> known();

    /** The own name of the host that has this name or alias. */
    @Nullable
    String named(String host);

    Stream<PublicQueue> publicQueues();
}
