package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An asynchronous peek or receive. Either it gets its message or someone completes it first, by a cancel or a timeout of
 * the future, and then the message stays in the queue.
 */
final class PendingRead extends CompletableFuture<Message> {
    /** Guards the rest. Callers may synchronize on the future itself. */
    private final ReentrantLock lock = new ReentrantLock();

    private final Condition left = lock.newCondition();
    private boolean decided;
    private @Nullable Thread worker;

    /** {@code read} asks its argument before it takes a message for good. */
    static CompletableFuture<Message> start(Handle handle, Function<BooleanSupplier, Message> read) {
        handle.link.checkMayUseThreads();
        PendingRead pending = new PendingRead();
        handle.running.put(pending, () -> pending.completeExceptionally(Lane.canceled()));
        Background.THREADS.execute(() -> pending.run(read, () -> handle.running.remove(pending)));
        return pending;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return preempt() ? super.cancel(mayInterruptIfRunning) : isCancelled();
    }

    @Override
    public boolean complete(Message value) {
        return preempt() && super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        required(failure, "failure");
        return preempt() && super.completeExceptionally(failure);
    }

    private void run(Function<BooleanSupplier, Message> read, Runnable forget) {
        Message message = null;
        Throwable failure = null;
        AtomicBoolean mine = new AtomicBoolean();
        BooleanSupplier claim = () -> mine.get() || (decide() && !mine.getAndSet(true));
        try {
            if (enter()) {
                message = read.apply(claim);
            }
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
        } finally {
            leave();
            forget.run();
        }
        if (claim.getAsBoolean()) {
            if (failure == null) {
                super.complete(message);
            } else {
                super.completeExceptionally(failure);
            }
        }
    }

    /** Also waits for the worker, so that the caller's next call finds the queue as if this one had not been made. */
    private boolean preempt() {
        lock.lock();
        try {
            if (!decide()) {
                return false;
            }
            if (worker != null) {
                worker.interrupt();
            }
            while (worker != null) {
                left.awaitUninterruptibly();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private boolean decide() {
        lock.lock();
        try {
            boolean first = !decided && !isDone();
            decided = true;
            return first;
        } finally {
            lock.unlock();
        }
    }

    private boolean enter() {
        lock.lock();
        try {
            worker = decided ? null : Thread.currentThread();
            return !decided;
        } finally {
            lock.unlock();
        }
    }

    private void leave() {
        lock.lock();
        try {
            worker = null;
            Thread.interrupted();
            left.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
