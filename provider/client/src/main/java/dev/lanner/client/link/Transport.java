package dev.lanner.client.link;

import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** One link to a queue manager. One thread at a time writes. It is never called with the exchange's lock held. */
public interface Transport {
    void write(List<Request> requests) throws IOException;

    void close();

    /** Where a transport that is not read delivers. */
    interface Listener {
        void received(Transport from, List<Response> responses);

        void lost(Transport link, String cause);
    }

    /** Opens links to one queue manager. */
    interface Dialer {
        Transport dial(Listener listener, Duration patience) throws IOException;
    }
}
