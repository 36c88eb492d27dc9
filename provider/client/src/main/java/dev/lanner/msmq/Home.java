package dev.lanner.msmq;

import dev.lanner.client.PeerAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.QueueStatus;
import java.util.Optional;

/**
 * Where a queue is read. Sending never needs it.
 *
 * @param link to its queue manager, which connects at the first use
 * @param name as that queue manager knows it
 * @param host empty unless the queue is remote
 */
record Home(Link link, QueueName name, String host) {
    static Home of(QueueName name, Link from) {
        if (name.address() instanceof QueueName.Path path && path.host().isEmpty()) {
            return new Home(from, name, "");
        }
        PeerAdmin.Location location = from.locate(name);
        return location.isRemote()
                ? new Home(from.towards(location), location.queue(), location.host())
                : new Home(from, name, "");
    }

    boolean isRemote() {
        return !host.isEmpty();
    }

    QueueStatus describe() {
        return link.admin(admin -> admin.describe(name));
    }

    /** What the directory says of a remote public queue. That needs neither a URL for the host nor the host itself. */
    Optional<PublicQueue> listedAt(Link from) {
        if (!isRemote() || !name.isPublic() || !name.isOrdinary()) {
            return Optional.empty();
        }
        return from.publicQueues().stream()
                .filter(queue -> queue.host().equals(host)
                        && (name.address() instanceof QueueName.Path path
                                ? path.name().equals(queue.name())
                                : name.address().equals(new QueueName.PublicId(queue.id()))))
                .findFirst();
    }
}
