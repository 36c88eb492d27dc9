package dev.lanner.msmq;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.PeerAdmin;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import org.jspecify.annotations.Nullable;

/** A connection to a peer of another link's queue manager, with that link's login, for reading the peer's queues. */
final class PeerSource implements Source {
    private final Link origin;
    private final PeerAdmin.Location peer;
    private final boolean container;
    private @Nullable Client kept;

    PeerSource(Link origin, PeerAdmin.Location peer, boolean container) {
        this.origin = origin;
        this.peer = peer;
        this.container = container;
    }

    @Override
    public Lane open() {
        return origin.call(origin.take(null), near -> {
            if (!container) {
                return Lane.open(keep(near), near.jms);
            }
            Client own = connect(near);
            ClientSession session = own.openSession(AcknowledgeMode.AUTOMATIC);
            return new Lane(own, session, near.jms, own::close);
        });
    }

    /** No coordinator knows this connection, and a receive must not slip out of the thread's transaction. */
    @Override
    public @Nullable Lane enlisted() {
        Lane near = origin.takeEnlisted();
        if (near != null && origin.call(near, lane -> lane.session.isInTransaction())) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.TRANSACTION_USAGE,
                    "The queue is on '%s', so this receive cannot join the JTA transaction, and took nothing. Use a connection factory for that queue manager, or pass NONE."
                            .formatted(peer.host()));
        }
        return null;
    }

    @Override
    public boolean isContainer() {
        return container;
    }

    @Override
    public synchronized Runnable detach() {
        Client last = kept;
        kept = null;
        return last == null ? () -> {} : last::close;
    }

    private synchronized Client keep(Lane near) {
        if (kept == null) {
            kept = connect(near);
        }
        return kept;
    }

    private Client connect(Lane near) {
        try {
            Client client = near.client.connectTo(peer);
            client.start();
            return client;
        } catch (LannerException failure) {
            throw failure.code() == ErrorCode.UNAVAILABLE
                    ? new MessageQueueException(
                            MessageQueueErrorCode.REMOTE_MACHINE_NOT_AVAILABLE, failure.getMessage(), failure)
                    : failure;
        }
    }
}
