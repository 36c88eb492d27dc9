package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.name.Quoted;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways to peek at and receive a queue's messages. A timeout of zero does not wait, and running out of time is an
 * {@code IO_TIMEOUT}. A search without a timeout looks once, and then fails with {@code MESSAGE_NOT_FOUND}.
 */
abstract class QueueReads extends QueueDetails {
    QueueReads(Handle handle) {
        super(handle);
    }

    /** Waits for the first message, and leaves it in the queue. */
    public Message peek() {
        return peek(Message.INFINITE_TIMEOUT);
    }

    public Message peek(Duration timeout) {
        return handle.inTime(handle.peek("", 0, timeout, true), timeout);
    }

    public Message peek(Duration timeout, Cursor cursor, PeekAction action) {
        return handle.inTime(required(cursor, "cursor").on(handle).peek(action, timeout, true), timeout);
    }

    public Message peekById(String id) {
        return found(handle.peek(Ids.selectId(id), 0, Duration.ZERO, true), "the id " + Quoted.of(id));
    }

    public Message peekById(String id, Duration timeout) {
        return handle.inTime(handle.peek(Ids.selectId(id), 0, timeout, true), timeout);
    }

    public Message peekByCorrelationId(String id) {
        return found(peekCorrelated(id, Duration.ZERO), "the correlation id " + Quoted.of(id));
    }

    public Message peekByCorrelationId(String id, Duration timeout) {
        return handle.inTime(peekCorrelated(id, timeout), timeout);
    }

    public Message peekByLookupId(long lookupId) {
        return peekByLookupId(MessageLookupAction.CURRENT, lookupId);
    }

    public Message peekByLookupId(MessageLookupAction action, long lookupId) {
        Message message = handle.peek(action, lookupId, true);
        if (message == null && action == MessageLookupAction.CURRENT && handle.isLocked(lookupId)) {
            throw locked(MessageQueueErrorCode.TRANSACTION_USAGE, lookupId);
        }
        return found(message, action, lookupId);
    }

    /** Waits for the first message, and takes it. */
    public Message receive() {
        return receive(Message.INFINITE_TIMEOUT);
    }

    public Message receive(Duration timeout) {
        return receive(timeout, Unspecified.MODE);
    }

    public Message receive(TransactionMode transaction) {
        return receive(Message.INFINITE_TIMEOUT, transaction);
    }

    public Message receive(Duration timeout, TransactionMode transaction) {
        return handle.inTime(handle.receive("", timeout, transaction, Handle.ALWAYS), timeout);
    }

    /** Like {@link #receive(Duration)}, but empty if the time runs out. */
    public Optional<Message> tryReceive(Duration timeout) {
        return tryReceive(timeout, Unspecified.MODE);
    }

    public Optional<Message> tryReceive(Duration timeout, TransactionMode transaction) {
        return Optional.ofNullable(handle.receive("", timeout, transaction, Handle.ALWAYS));
    }

    public Message receive(Duration timeout, Cursor cursor) {
        return receive(timeout, cursor, Unspecified.MODE);
    }

    public Message receive(Duration timeout, Cursor cursor, TransactionMode transaction) {
        return handle.inTime(
                required(cursor, "cursor").on(handle).receive(timeout, transaction, Handle.ALWAYS), timeout);
    }

    public Message receiveById(String id) {
        return receiveById(id, Unspecified.MODE);
    }

    public Message receiveById(String id, TransactionMode transaction) {
        return found(
                handle.receive(Ids.selectId(id), Duration.ZERO, transaction, Handle.ALWAYS), "the id " + Quoted.of(id));
    }

    public Message receiveById(String id, Duration timeout) {
        return receiveById(id, timeout, Unspecified.MODE);
    }

    public Message receiveById(String id, Duration timeout, TransactionMode transaction) {
        return handle.inTime(handle.receive(Ids.selectId(id), timeout, transaction, Handle.ALWAYS), timeout);
    }

    public Message receiveByCorrelationId(String id) {
        return receiveByCorrelationId(id, Unspecified.MODE);
    }

    public Message receiveByCorrelationId(String id, TransactionMode transaction) {
        return found(receiveCorrelated(id, Duration.ZERO, transaction), "the correlation id " + Quoted.of(id));
    }

    public Message receiveByCorrelationId(String id, Duration timeout) {
        return receiveByCorrelationId(id, timeout, Unspecified.MODE);
    }

    public Message receiveByCorrelationId(String id, Duration timeout, TransactionMode transaction) {
        return handle.inTime(receiveCorrelated(id, timeout, transaction), timeout);
    }

    public Message receiveByLookupId(long lookupId) {
        return receiveByLookupId(MessageLookupAction.CURRENT, lookupId, Unspecified.MODE);
    }

    public Message receiveByLookupId(MessageLookupAction action, long lookupId, TransactionMode transaction) {
        Message message = action == MessageLookupAction.CURRENT
                ? handle.receive(lookupId, transaction, Handle.ALWAYS)
                : handle.receiveFound(
                        () -> handle.peek(action, lookupId, false),
                        Deadline.after(Duration.ZERO),
                        transaction,
                        Handle.ALWAYS);
        return found(message, action, lookupId);
    }

    /** Takes the place of .NET's {@code BeginPeek}. */
    public CompletableFuture<Message> peekAsync() {
        return peekAsync(Message.INFINITE_TIMEOUT);
    }

    public CompletableFuture<Message> peekAsync(Duration timeout) {
        Duration wait = Deadline.checked(timeout);
        return PendingRead.start(handle, claim -> peek(wait));
    }

    /** Leave the cursor alone until the future is done. */
    public CompletableFuture<Message> peekAsync(Duration timeout, Cursor cursor, PeekAction action) {
        Duration wait = Deadline.checked(timeout);
        return PendingRead.start(handle, claim -> peek(wait, cursor, action));
    }

    /**
     * Takes the place of .NET's {@code BeginReceive}: one message, in no transaction. If cancelling this future or
     * timing it out succeeds, no message was taken. Cancelling a future that is derived from it does not reach it.
     */
    public CompletableFuture<Message> receiveAsync() {
        return receiveAsync(Message.INFINITE_TIMEOUT);
    }

    public CompletableFuture<Message> receiveAsync(Duration timeout) {
        Duration wait = Deadline.checked(timeout);
        return PendingRead.start(
                handle,
                claim -> handle.inTime(handle.receive("", wait, MessageQueueTransactionType.NONE, claim), wait));
    }

    public CompletableFuture<Message> receiveAsync(Duration timeout, Cursor cursor) {
        Duration wait = Deadline.checked(timeout);
        Cursor own = required(cursor, "cursor").on(handle);
        return PendingRead.start(
                handle, claim -> handle.inTime(own.receive(wait, MessageQueueTransactionType.NONE, claim), wait));
    }

    /**
     * Passes each message to the listener, one at a time, and removes it when the listener returns. If the listener
     * throws, the message is delivered again, until the queue's retries move it to {@code ;poison}.
     */
    public ArrivalListener listen(Consumer<Message> listener) {
        required(listener, "listener");
        return ArrivalListener.start(handle, false, (message, lane) -> listener.accept(message));
    }

    /** Receives each message in a transaction, which commits when the listener returns and aborts if it throws. */
    public ArrivalListener listen(BiConsumer<Message, MessageQueueTransaction> listener) {
        required(listener, "listener");
        return ArrivalListener.start(
                handle,
                true,
                (message, lane) -> MessageQueueTransaction.around(
                        handle.home().link(), lane, transaction -> listener.accept(message, transaction)));
    }

    public Cursor createCursor() {
        return new Cursor(handle);
    }

    /** After {@code removeCurrent}, its {@code moveNext} goes to the message that followed. */
    public MessageEnumerator getMessageEnumerator() {
        return new MessageEnumerator(handle, false);
    }

    /** As in .NET, its {@code moveNext} straight after {@code removeCurrent} ends the walk. */
    public MessageEnumerator getMessageEnumerator2() {
        return new MessageEnumerator(handle, true);
    }

    /** Peeks at every message, in order. Others may change the queue meanwhile. */
    public List<Message> getAllMessages() {
        return stream().toList();
    }

    /** Like {@link #getAllMessages}, but reads a page at a time, so the queue may be larger than memory. */
    public Stream<Message> stream() {
        return Walk.through(handle);
    }

    final MessageQueueException locked(MessageQueueErrorCode code, long lookupId) {
        return new MessageQueueException(
                code,
                "A transaction has received the message with the lookup id %d in '%s'. Try again when it has ended."
                        .formatted(lookupId, handle.name));
    }

    final MessageQueueException notFound(String key) {
        return new MessageQueueException(
                MessageQueueErrorCode.MESSAGE_NOT_FOUND, "'%s' has no message with %s.".formatted(handle.name, key));
    }

    private Message found(@Nullable Message message, MessageLookupAction action, long lookupId) {
        return message != null ? message : found(null, "the lookup id " + lookupId + " and the action " + action);
    }

    private Message found(@Nullable Message message, String key) {
        if (message == null) {
            throw notFound(key);
        }
        return message;
    }

    private @Nullable Message peekCorrelated(String id, Duration timeout) {
        return Ids.findByCorrelation(id, timeout, (selector, wait) -> handle.peek(selector, 0, wait, true));
    }

    private @Nullable Message receiveCorrelated(String id, Duration timeout, TransactionMode transaction) {
        return Ids.findByCorrelation(
                id, timeout, (selector, wait) -> handle.receive(selector, wait, transaction, Handle.ALWAYS));
    }
}
