package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.client.Admin;
import dev.lanner.client.PeerAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.ConnectionFactory;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The queues of one queue manager. {@link MessageQueue}'s static methods do the same for the one at {@code LANNER_URL}.
 *
 * <pre>{@code
 * try (var queues = new MessageQueues("lanner:embedded:data")) {
 *     MessageQueue orders = queues.exists("orders") ? queues.open("orders") : queues.create("orders");
 *     orders.send("Two teas");
 * }
 * }</pre>
 */
public final class MessageQueues implements AutoCloseable {
    private static final UUID NOT_HEARD_OF = new UUID(0, 0);

    private final Link link;

    /** Connects on first use, as {@code LANNER_USER} with {@code LANNER_PASSWORD} if those are set. An embedded queue manager then stays open until this is closed. */
    public MessageQueues(String url) {
        this(new Link(new UrlSource(url)));
    }

    /** As {@link MessageQueue#MessageQueue(String, ConnectionFactory)}. Closing this leaves the factory open. */
    public MessageQueues(ConnectionFactory factory) {
        this(new Link(new FactorySource(required(factory, "connection factory"))));
    }

    private MessageQueues(Link link) {
        this.link = link;
    }

    static MessageQueues byDefault() {
        return new MessageQueues(SharedLinks.byDefault());
    }

    /** Checks only the form of the path. A missing queue shows at the first use. */
    public MessageQueue open(String path) {
        return new MessageQueue(path, link);
    }

    public MessageQueue open(String path, QueueAccessMode accessMode) {
        return new MessageQueue(path, link, accessMode);
    }

    /** Creates a non-transactional queue. */
    public MessageQueue create(String path) {
        return create(path, false);
    }

    /** A transactional queue takes only sends in a transaction, and keeps them in the order of their commits. */
    public MessageQueue create(String path, boolean transactional) {
        MessageQueue queue = open(path);
        QueueProperties properties = QueueProperties.DEFAULT.withKind(
                transactional ? QueueProperties.Kind.TRANSACTIONAL : QueueProperties.Kind.NON_TRANSACTIONAL);
        return link.admin(admin -> {
            admin.create(queue.handle.name, transactional ? QueueSettings.ORDERED : QueueSettings.DEFAULT, properties);
            return queue;
        });
    }

    /** False too for a queue on which the user has no right, since the queue manager does not tell the two apart. */
    public boolean exists(String path) {
        QueueName name = MessageQueue.parse(path);
        try {
            Home home = Home.of(name, link);
            if (home.listedAt(link).isPresent()) {
                return true;
            } else if (home.isRemote()
                    && name.isPublic()
                    && link.locate(name).url().isEmpty()) {
                return false; // Only the directory could have known.
            }
            home.describe();
            return true;
        } catch (MessageQueueException failure) {
            if (failure.getCause() instanceof LannerException cause
                    && (cause.code() == ErrorCode.QUEUE_NOT_FOUND || cause.code() == ErrorCode.ACCESS_DENIED)) {
                return false;
            }
            throw failure;
        }
    }

    /** Deletes the queue with its messages, its subqueues and its journal. */
    public void delete(String path) {
        QueueName name = MessageQueue.parse(path);
        link.admin(admin -> admin.delete(name));
    }

    public List<MessageQueue> getPrivateQueues() {
        return privateQueuesAt(link, "");
    }

    /** The machine is {@code .}, the queue manager's own name, or a peer that has a URL here. */
    public List<MessageQueue> getPrivateQueuesByMachine(String machineName) {
        PeerAdmin.Location machine = locate(machineName);
        return privateQueuesAt(machine.isRemote() ? link.towards(machine) : link, machine.host());
    }

    /** Those here, and those in the directory as it was last heard from. */
    public List<MessageQueue> getPublicQueues() {
        return getPublicQueues(new MessageQueueCriteria());
    }

    public List<MessageQueue> getPublicQueues(MessageQueueCriteria criteria) {
        String machineName = required(criteria, "criteria").getMachineName();
        PeerAdmin.Location machine = machineName == null ? null : locate(machineName);
        String own = QueueName.foldCase(link.admin(Admin::machine).name());
        return link.publicQueues().stream()
                .filter(queue -> machine == null || queue.host().equals(machine.isRemote() ? machine.host() : own))
                .filter(criteria::matches)
                .map(queue -> open(queue.host().equals(own) ? ".\\" + queue.name() : queue.path()))
                .toList();
    }

    public List<MessageQueue> getPublicQueuesByLabel(String label) {
        return search(criteria -> criteria.setLabel(label));
    }

    public List<MessageQueue> getPublicQueuesByCategory(UUID category) {
        return search(criteria -> criteria.setCategory(category));
    }

    public List<MessageQueue> getPublicQueuesByMachine(String machineName) {
        return search(criteria -> criteria.setMachineName(machineName));
    }

    /** The GUID of this queue manager, or of one that it knows. */
    public UUID getMachineId(String machineName) {
        PeerAdmin.Location machine = locate(machineName);
        return machine.id().equals(NOT_HEARD_OF)
                ? link.towards(machine).admin(Admin::machine).id()
                : machine.id();
    }

    /** Aborts open transactions, ends listeners and waits, and disconnects. Its queue objects no longer work. A listener may call this, and its message still counts. */
    @Override
    public void close() {
        link.close();
    }

    private List<MessageQueue> search(Consumer<MessageQueueCriteria> condition) {
        MessageQueueCriteria criteria = new MessageQueueCriteria();
        condition.accept(criteria);
        return getPublicQueues(criteria);
    }

    private List<MessageQueue> privateQueuesAt(Link manager, String host) {
        return manager.admin(Admin::list).stream()
                .map(status -> QueueName.parse(status.name()))
                .filter(name -> !name.isPublic() && !name.isSystem() && !name.isTemporary() && !name.isOutgoing())
                .map(name -> open(name.seenFromOutside(host).pathName()))
                .toList();
    }

    /** The queue manager knows which names are its own, and every machine has a dead-letter queue. */
    private PeerAdmin.Location locate(String machineName) {
        boolean own = required(machineName, "machine name")
                .equalsIgnoreCase(link.admin(Admin::machine).name());
        return link.locate(own ? QueueName.DEAD_LETTER : MessageQueue.parse(machineName + "\\Deadletter$"));
    }
}
