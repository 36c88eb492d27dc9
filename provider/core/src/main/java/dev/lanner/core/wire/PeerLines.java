package dev.lanner.core.wire;

import dev.lanner.core.error.LannerException;
import java.io.IOException;
import java.util.List;

/** How a queue manager opens a link to a peer, through {@link java.util.ServiceLoader}, without depending on the client. */
public interface PeerLines {
    /** Does not connect yet. Throws {@link LannerException} for a bad URL. */
    Line to(String url);

    /** One thread may read while another writes, and any thread may close it. */
    interface Line {
        /** Throws {@link LannerException} for a failure of TLS. Closing the line ends the attempt. */
        void connect() throws IOException;

        /** If not, it is on loopback. */
        boolean isEncrypted();

        void write(List<Request> requests) throws IOException;

        /** Adds the frames that arrive within the wait. True if any bytes came, even of a frame that is not yet whole. */
        boolean read(List<Response> responses, int waitMillis) throws IOException;

        void close();
    }
}
