package dev.lanner.client.link;

import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A link to a queue manager in this JVM. Its responses arrive on whichever thread drives that queue manager. */
public final class InProcessTransport implements Transport {
    private final Link link;
    private volatile @Nullable String closedFor;

    public InProcessTransport(Function<Link.Receiver, Link> connect, Listener listener) {
        link = connect.apply(new Link.Receiver() {
            @Override
            public void receive(List<Response> responses) {
                listener.received(InProcessTransport.this, responses);
            }

            @Override
            public void closed(String cause) {
                closedFor = cause;
                listener.lost(InProcessTransport.this, cause);
            }
        });
    }

    @Override
    public void write(List<Request> requests) throws IOException {
        link.send(requests);
        if (closedFor != null) {
            throw new IOException(closedFor);
        }
    }

    /** Leaves alone a link that the queue manager has closed: its receiver may not call it. */
    @Override
    public void close() {
        if (closedFor == null) {
            link.close();
        }
    }
}
