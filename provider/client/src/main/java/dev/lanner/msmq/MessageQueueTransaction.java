package dev.lanner.msmq;

import dev.lanner.client.ClientSession;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import java.lang.ref.Cleaner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends, receives and moves that take effect together or not at all, on any queues of one queue manager. One that is
 * closed or forgotten without a commit is aborted. It can be begun again after it has ended.
 *
 * <pre>{@code
 * try (var transaction = new MessageQueueTransaction()) {
 *     transaction.begin();
 *     Message order = orders.receive(transaction);
 *     invoices.send(invoiceFor(order), transaction);
 *     transaction.commit();
 * }
 * }</pre>
 */
public final class MessageQueueTransaction implements TransactionMode, AutoCloseable {
    /** The session that has the work, from the first call on. */
    private static final class Work {
        final Link link;
        final Lane lane;
        volatile boolean ended;

        Work(Link link, Lane lane) {
            this.link = link;
            this.lane = lane;
        }

        void end(Consumer<ClientSession> step) {
            if (!ended) {
                ended = true;
                link.call(lane, same -> {
                    step.accept(lane.session);
                    return true;
                });
            }
        }
    }

    private static final long CANCEL_AGAIN_MILLIS = 20;

    /** Held for the whole of each call, since they share a session. */
    private final ReentrantLock lock = new ReentrantLock();

    private volatile MessageQueueTransactionStatus status = MessageQueueTransactionStatus.INITIALIZED;
    private volatile @Nullable Work work;
    private Cleaner.@Nullable Cleanable abortIfAbandoned;

    /** Whether the lane is a listener's. */
    private boolean lent;

    public MessageQueueTransaction() {}

    /** One that a listener's message is already part of. The listener keeps the lane. */
    static void around(Link link, Lane lane, Consumer<MessageQueueTransaction> listener) {
        MessageQueueTransaction transaction = new MessageQueueTransaction();
        lane.session.begin();
        transaction.status = MessageQueueTransactionStatus.PENDING;
        transaction.work = new Work(link, lane);
        transaction.lent = true;
        try (transaction) {
            listener.accept(transaction);
            if (transaction.status == MessageQueueTransactionStatus.PENDING) {
                transaction.commit();
            }
        }
    }

    public MessageQueueTransactionStatus getStatus() {
        return status;
    }

    public void begin() {
        if (status == MessageQueueTransactionStatus.PENDING) {
            throw outOfSequence("has begun already. Commit or abort it first");
        }
        status = MessageQueueTransactionStatus.PENDING;
    }

    /** The work is on disk when this returns. If it throws, the status says whether the transaction was aborted. */
    public void commit() {
        end(MessageQueueTransactionStatus.COMMITTED, ClientSession::commit);
    }

    /** Drops the sends, and puts what was received back in its place. */
    public void abort() {
        end(MessageQueueTransactionStatus.ABORTED, ClientSession::reset);
    }

    /** Aborts the transaction if it is pending. */
    @Override
    public void close() {
        if (status == MessageQueueTransactionStatus.PENDING) {
            abort();
        }
    }

    <T extends @Nullable Object> T run(Link link, QueueName queue, Function<Lane, T> call) {
        lock.lock();
        try {
            checkPending();
            Work current = work;
            if (current == null) {
                current = start(link, queue);
            } else if (!current.link.reachesSameManagerAs(link)) {
                throw new MessageQueueException(
                        MessageQueueErrorCode.TRANSACTION_USAGE,
                        "'%s' is on another queue manager than the rest of the transaction. Use JTA to span two."
                                .formatted(queue));
            }
            return call.apply(current.lane);
        } catch (LannerException failure) {
            throw MessageQueueException.of(failure);
        } finally {
            lock.unlock();
        }
    }

    private Work start(Link link, QueueName queue) {
        Work started = new Work(link, link.take(queue));
        work = started;
        abortIfAbandoned = Background.whenAbandoned(this, () -> started.end(ClientSession::reset));
        started.lane.session.begin();
        return started;
    }

    private void end(MessageQueueTransactionStatus outcome, Consumer<ClientSession> step) {
        lockAndCancelWaits();
        try {
            checkPending();
            Work current = work;
            try {
                if (current != null && lent) {
                    step.accept(current.lane.session);
                } else if (current != null) {
                    current.end(step);
                }
                status = outcome;
            } catch (LannerException failure) {
                throw failed(MessageQueueException.of(failure));
            } catch (MessageQueueException failure) {
                throw failed(failure);
            } finally {
                work = null;
                lent = false;
                if (abortIfAbandoned != null) {
                    abortIfAbandoned.clean();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private MessageQueueException failed(MessageQueueException failure) {
        status = failure.isOutcomeUnknown()
                ? MessageQueueTransactionStatus.UNKNOWN
                : MessageQueueTransactionStatus.ABORTED;
        return failure;
    }

    /** A receive that waits in this transaction on another thread would otherwise keep it from ending. */
    private void lockAndCancelWaits() {
        while (!lock.tryLock()) {
            Work current = work;
            if (current != null) {
                current.lane.closeReaders();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CANCEL_AGAIN_MILLIS));
        }
    }

    private void checkPending() {
        if (status != MessageQueueTransactionStatus.PENDING) {
            throw outOfSequence("is " + status + ", so nothing was done. Call begin() first");
        }
    }

    private static MessageQueueException outOfSequence(String state) {
        return new MessageQueueException(MessageQueueErrorCode.TRANSACTION_SEQUENCE, "The transaction " + state + ".");
    }
}
