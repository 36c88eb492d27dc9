package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;
import static dev.lanner.msmq.MessageQueueException.translating;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.msmq.format.BodyFormatException;
import dev.lanner.msmq.format.MessageFormatter;
import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A queue, as .NET's {@code System.Messaging} presents it.
 *
 * <pre>{@code
 * String path = ".\\private$\\orders";
 * MessageQueue orders = MessageQueue.exists(path) ? new MessageQueue(path) : MessageQueue.create(path);
 * orders.send("Two teas", "Order 7");
 * String order = orders.receive(Duration.ofSeconds(5)).getBody(String.class);
 * }</pre>
 *
 * <p>The constructors without a URL or a factory, and the static methods, use the queue manager at {@code LANNER_URL},
 * or else the one on localhost. {@link MessageQueues} has those methods for any other. A factory logs in as it
 * is set to, and a URL with {@code LANNER_USER} and {@code LANNER_PASSWORD}.
 *
 * <p>A send to a remote queue, such as {@code orders@hq}, is stored here and forwarded. Reading one connects to its queue
 * manager, with the same login.
 *
 * <p>Queue objects are thread-safe and cheap. They share a connection, which closes by itself when it is idle, so one
 * that is never closed leaks nothing. Every failure is a {@link MessageQueueException}, or for a body a
 * {@link BodyFormatException}.
 */
public final class MessageQueue extends QueueReads implements AutoCloseable {
    public static final Duration INFINITE_TIMEOUT = Message.INFINITE_TIMEOUT;

    private final String path;
    private volatile DefaultPropertiesToSend defaults = new DefaultPropertiesToSend();

    /** Takes any path name or format name, and checks only its form. A missing queue shows at the first use. */
    public MessageQueue(String path) {
        this(path, SharedLinks.byDefault());
    }

    public MessageQueue(String path, QueueAccessMode accessMode) {
        this(path, SharedLinks.byDefault(), accessMode);
    }

    public MessageQueue(String path, boolean denySharedReceive) {
        this(path);
        setDenySharedReceive(denySharedReceive);
    }

    /** An embedded queue manager that is opened this way stays open until the JVM exits. */
    public MessageQueue(String path, String url) {
        this(path, SharedLinks.of(url));
    }

    /**
     * With an application server's factory, or one that enlists its sessions, calls join the thread's JTA transaction as
     * {@link TransactionMode} describes.
     */
    public MessageQueue(String path, ConnectionFactory factory) {
        this(path, SharedLinks.of(factory));
    }

    MessageQueue(String path, Link link) {
        this(path, link, QueueAccessMode.SEND_AND_RECEIVE);
    }

    MessageQueue(String path, Link link, QueueAccessMode accessMode) {
        super(new Handle(link, parse(path), required(accessMode, "access mode")));
        this.path = path;
    }

    /** Creates a non-transactional queue. */
    public static MessageQueue create(String path) {
        return MessageQueues.byDefault().create(path);
    }

    public static MessageQueue create(String path, boolean transactional) {
        return MessageQueues.byDefault().create(path, transactional);
    }

    public static boolean exists(String path) {
        return MessageQueues.byDefault().exists(path);
    }

    public static void delete(String path) {
        MessageQueues.byDefault().delete(path);
    }

    public static List<MessageQueue> getPrivateQueues() {
        return MessageQueues.byDefault().getPrivateQueues();
    }

    public static List<MessageQueue> getPrivateQueuesByMachine(String machineName) {
        return MessageQueues.byDefault().getPrivateQueuesByMachine(machineName);
    }

    public static List<MessageQueue> getPublicQueues() {
        return MessageQueues.byDefault().getPublicQueues();
    }

    public static List<MessageQueue> getPublicQueues(MessageQueueCriteria criteria) {
        return MessageQueues.byDefault().getPublicQueues(criteria);
    }

    public static List<MessageQueue> getPublicQueuesByLabel(String label) {
        return MessageQueues.byDefault().getPublicQueuesByLabel(label);
    }

    public static List<MessageQueue> getPublicQueuesByCategory(UUID category) {
        return MessageQueues.byDefault().getPublicQueuesByCategory(category);
    }

    public static List<MessageQueue> getPublicQueuesByMachine(String machineName) {
        return MessageQueues.byDefault().getPublicQueuesByMachine(machineName);
    }

    public static UUID getMachineId(String machineName) {
        return MessageQueues.byDefault().getMachineId(machineName);
    }

    /** Closes now the shared sessions and connections that no call is using. They open again when they are needed. */
    public static void clearConnectionCache() {
        SharedLinks.closeAllIdle();
    }

    static QueueName parse(String path) {
        return translating(() -> QueueName.parse(required(path, "path")));
    }

    /**
     * Sends a {@link Message}, or any other value with the default properties and the queue object's formatter. A
     * recoverable message is on disk when this returns.
     */
    public void send(@Nullable Object body) {
        send(body, Unspecified.MODE);
    }

    public void send(@Nullable Object body, String label) {
        send(body, label, Unspecified.MODE);
    }

    public void send(@Nullable Object body, TransactionMode transaction) {
        if (body instanceof Message message) {
            message.sentAs(handle.send(message.headers(), message.body(), transaction));
        } else {
            handle.send(defaults.headers(), Body.write(body, handle.formatter), transaction);
        }
    }

    public void send(@Nullable Object body, String label, TransactionMode transaction) {
        if (body instanceof Message message) {
            message.setLabel(label);
            send(message, transaction);
        } else {
            Headers headers = defaults.headers().with(PropertyNames.LABEL, required(label, "label"));
            handle.send(headers, Body.write(body, handle.formatter), transaction);
        }
    }

    /** Removes every message, in no transaction, and leaves the subqueues and the journal alone. Says how many. */
    public long purge() {
        return handle.purge();
    }

    /** Moves a message between a queue and one of its subqueues, or between two of those. */
    public void move(long lookupId, MessageQueue target) {
        move(lookupId, target, Unspecified.MODE);
    }

    public void move(long lookupId, MessageQueue target, TransactionMode transaction) {
        Home to = required(target, "target").handle.home();
        if (!handle.home().link().reachesSameManagerAs(to.link())) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.INVALID_PARAMETER,
                    "'%s' is on another queue manager, so nothing was moved.".formatted(target));
        }
        if (!handle.move(lookupId, to.name(), transaction)) {
            throw handle.isLocked(lookupId)
                    ? locked(MessageQueueErrorCode.MESSAGE_LOCKED_UNDER_TRANSACTION, lookupId)
                    : notFound("the lookup id " + lookupId);
        }
    }

    /**
     * Marks a message that the transaction has received as rejected. At the commit it is removed, and its sender gets a
     * negative receipt or a dead letter in place of a positive receipt.
     */
    public void reject(Message message, TransactionMode transaction) {
        MessageRef ref = required(message, "message").fetched().queued().ref();
        if (!handle.reject(ref, transaction)) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.TRANSACTION_USAGE,
                    "A message can be rejected only in the transaction that has received it.");
        }
    }

    /** The subqueue {@code path;name}, which comes into being when it is used. */
    public MessageQueue getSubqueue(String name) {
        QueueName parent = nameThatTakesASuffix();
        QueueName subqueue = translating(() -> parent.subqueue(required(name, "subqueue's name")));
        if (!parent.isOrdinary() || !subqueue.isSubqueue()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_QUEUE_PATH_NAME,
                    "'%s;%s' cannot be a subqueue. Only an ordinary queue has any, and its journal is not one."
                            .formatted(parent, name));
        }
        return sibling(subqueue);
    }

    public MessageQueue getJournal() {
        return sibling(nameThatTakesASuffix().journal());
    }

    /** As it was given. */
    public String getPath() {
        return path;
    }

    public QueueAccessMode getAccessMode() {
        return handle.mode;
    }

    public DefaultPropertiesToSend getDefaultPropertiesToSend() {
        return defaults;
    }

    public void setDefaultPropertiesToSend(DefaultPropertiesToSend properties) {
        defaults = required(properties, "default properties");
    }

    public @Nullable MessageFormatter getFormatter() {
        return handle.formatter;
    }

    /** For the messages that this object reads, and the plain values that it sends. See {@link Message#setFormatter}. */
    public void setFormatter(@Nullable MessageFormatter formatter) {
        handle.formatter = formatter;
    }

    public MessagePropertyFilter getMessageReadPropertyFilter() {
        return handle.filter;
    }

    public void setMessageReadPropertyFilter(MessagePropertyFilter filter) {
        handle.filter = required(filter, "filter");
    }

    public boolean isDenySharedReceive() {
        return handle.isExclusive();
    }

    /**
     * Keeps all other receivers out, from this object's next peek or receive until it is closed. That call fails with
     * {@code SHARING_VIOLATION} if there are others already. A change closes this object first.
     */
    public void setDenySharedReceive(boolean deny) {
        handle.setExclusive(deny);
    }

    /**
     * Ends this object's listeners, waits and exclusive use, and throws if one of its express sends was refused. As after
     * .NET's {@code Close}, the object can be used again.
     */
    @Override
    public void close() {
        handle.close();
    }

    @Override
    public String toString() {
        return path;
    }

    /** A label may contain a semicolon, so a suffix would become part of it. */
    private QueueName nameThatTakesASuffix() {
        return handle.name.address() instanceof QueueName.Label ? parse(getFormatName()) : handle.name;
    }

    private MessageQueue sibling(QueueName name) {
        MessageQueue queue = new MessageQueue(name.toString(), handle.link);
        queue.setFormatter(handle.formatter);
        return queue;
    }
}
