package dev.lanner.core.wire;

import dev.lanner.core.error.LannerException;
import java.io.IOException;
import java.util.List;

/** How a queue manager opens a link to a peer, through {@link java.util.ServiceLoader}, without depending on the client. */
public interface PeerLines {
    /** Throws {@link LannerException} for a bad URL or a failure of TLS. */
    Line dial(String url) throws IOException;

    /** One thread may read while another writes, and any thread may close it. */
    interface Line {
        /** If not, it is on loopback. */
        boolean isEncrypted();

        void write(List<Request> requests) throws IOException;

        /** Adds the frames that arrive within the wait. */
        void read(List<Response> responses, int waitMillis) throws IOException;

        void close();
    }
}
