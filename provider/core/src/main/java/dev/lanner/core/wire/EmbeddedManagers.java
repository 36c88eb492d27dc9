package dev.lanner.core.wire;

import java.nio.file.Path;

/**
 * How the client finds a queue manager in its own JVM, through {@link java.util.ServiceLoader}, without depending on
 * it. A queue manager opens with its first share and closes with its last.
 */
public interface EmbeddedManagers {
    Share inFolder(Path folder);

    Share inMemory(String name);

    /** One user's hold on a running queue manager. */
    interface Share extends AutoCloseable {
        /** Throws while the queue manager recovers from a failed disk. */
        Link connect(Link.Receiver receiver);

        /** A link that has no more trust than the visitor's own would have. */
        Link connect(Link.Receiver receiver, Visitor visitor);

        /** Binds a port that the caller serves, and closes. */
        Gateway openGateway(Endpoint endpoint);

        /** Also serves other processes, for as long as the queue manager runs, and returns their URL. */
        String listen(Endpoint endpoint);

        @Override
        void close();
    }
}
