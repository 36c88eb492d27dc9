package dev.lanner.manager.engine.peer;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Travel;
import dev.lanner.core.name.QueueName;
import dev.lanner.manager.engine.security.Lookup;

/**
 * Judges the {@code JMSDestination} of one peer's messages. An operator's retry sends a message there with the
 * operator's rights, so it must be a place that the peer could have reached by itself.
 */
final class NamedDestinations {
    private final Peer peer;
    private final Peers peers;
    private final Lookup lookup;

    /** Parsing is kept off the path of each message: the last destination is usually the next. */
    private QueueName last = QueueName.DEAD_LETTER;

    private String lastSpelling = last.toString();

    NamedDestinations(Peer peer, Peers peers, Lookup lookup) {
        this.peer = peer;
        this.peers = peers;
        this.lookup = lookup;
    }

    /** Whether this valid first part must be marked as having an unchecked destination. */
    boolean needsMark(byte[] head) {
        if (lookup.permit().isAdministrator()) {
            return false;
        }
        MessageView message = MessageView.of(head);
        return !isOpen(String.valueOf(message.destination())) && !Travel.hasUncheckedDestination(message);
    }

    private boolean isOpen(String spelling) {
        try {
            if (!spelling.equals(lastSpelling)) {
                last = QueueName.parse(spelling);
                lastSpelling = spelling;
            }
            if (last.isTopic() || last.isSystem() || last.address() instanceof QueueName.Several) {
                return true; // No retry goes there.
            }
            QueueName name = lookup.resolve(last);
            return lookup.maySendTo(name) || leadsBackToPeer(name);
        } catch (LannerException unresolved) {
            // A sender may have its own alias for a host. A retry from here cannot reach a host that is unknown here.
            return unresolved.code() == ErrorCode.MACHINE_NOT_FOUND;
        }
    }

    /** As the destination of a dead letter does that has come home. */
    private boolean leadsBackToPeer(QueueName name) {
        return name.address() instanceof QueueName.Outgoing outgoing && peer.equals(peers.nextHop(outgoing.host()));
    }
}
