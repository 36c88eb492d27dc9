package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.client.Admin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import jakarta.jms.ConnectionFactory;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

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
        return new MessageQueues(Link.byDefault());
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
        return isVisible(MessageQueue.parse(path));
    }

    /** Deletes the queue with its messages, its subqueues and its journal. */
    public void delete(String path) {
        QueueName name = MessageQueue.parse(path);
        link.admin(admin -> admin.delete(name));
    }

    public List<MessageQueue> getPrivateQueues() {
        return list(false, status -> true);
    }

    /** The machine is {@code .} or the queue manager's own name. */
    public List<MessageQueue> getPrivateQueuesByMachine(String machineName) {
        checkMachine(machineName);
        return getPrivateQueues();
    }

    public List<MessageQueue> getPublicQueues() {
        return list(true, status -> true);
    }

    public List<MessageQueue> getPublicQueues(MessageQueueCriteria criteria) {
        String machineName = required(criteria, "criteria").getMachineName();
        if (machineName != null) {
            checkMachine(machineName);
        }
        return list(true, criteria::matches);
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

    /** The queue manager's GUID. */
    public UUID getMachineId(String machineName) {
        checkMachine(machineName);
        return link.admin(Admin::machine).id();
    }

    /** Aborts open transactions, ends listeners and waits, and disconnects. Its queue objects no longer work. */
    @Override
    public void close() {
        link.close();
    }

    private List<MessageQueue> search(Consumer<MessageQueueCriteria> condition) {
        MessageQueueCriteria criteria = new MessageQueueCriteria();
        condition.accept(criteria);
        return getPublicQueues(criteria);
    }

    private List<MessageQueue> list(boolean isPublic, Predicate<QueueStatus> wanted) {
        return link.admin(Admin::list).stream()
                .filter(wanted)
                .map(status -> QueueName.parse(status.name()))
                .filter(name -> name.isPublic() == isPublic && !name.isSystem() && !name.isTemporary())
                .map(name -> open(name.pathName()))
                .toList();
    }

    /** The queue manager knows which names are its own, and every machine has a dead-letter queue. */
    private void checkMachine(String machineName) {
        if (!required(machineName, "machine name").equals(".")
                && !machineName.equalsIgnoreCase(link.admin(Admin::machine).name())) {
            isVisible(MessageQueue.parse(machineName + "\\Deadletter$"));
        }
    }

    private boolean isVisible(QueueName name) {
        return link.admin(admin -> {
            try {
                admin.describe(name);
                return true;
            } catch (LannerException failure) {
                if (failure.code() != ErrorCode.QUEUE_NOT_FOUND && failure.code() != ErrorCode.ACCESS_DENIED) {
                    throw failure;
                }
                return false;
            }
        });
    }
}
