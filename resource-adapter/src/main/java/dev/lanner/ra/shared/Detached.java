package dev.lanner.ra.shared;

import dev.lanner.core.error.LannerException;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs one task on a daemon thread that inherits nothing. Threads that the task starts then pin no application's class
 * loader, and its thread-locals do not stay behind on a thread of the server to pin ours.
 */
public final class Detached {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");

    private Detached() {}

    /** Nobody hears the result, so a failure is logged. */
    public static void run(Runnable task) {
        start(() -> {
            try {
                task.run();
            } catch (RuntimeException failure) {
                LOG.log(System.Logger.Level.WARNING, "Background work of the adapter failed.", failure);
            }
        });
    }

    /** Waits for the task up to the bound, and then leaves it to finish by itself. An interrupt is kept for afterwards. */
    public static void runWithin(Duration bound, Runnable task) {
        awaitDespiteInterrupts(submit(task), bound);
    }

    /** For the steps of a stop, which a server may make on a thread that it has interrupted. They must keep their order. */
    public static void awaitDespiteInterrupts(CompletableFuture<?> result, Duration bound) {
        long deadline = System.nanoTime() + bound.toNanos();
        boolean interrupted = false;
        while (!result.isDone() && deadline - System.nanoTime() > 0) {
            interrupted |= Thread.interrupted();
            awaitAtMost(result, Duration.ofNanos(deadline - System.nanoTime()));
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    static CompletableFuture<Void> submit(Runnable task) {
        return CompletableFuture.runAsync(task, Detached::start);
    }

    static <T> CompletableFuture<T> call(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, Detached::start);
    }

    /** Waits for a task that has a bound of its own, and throws its failure with the caller's stack. */
    static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof LannerException cause) {
                throw new LannerException(cause.code(), cause.getMessage(), cause.getCause());
            }
            throw failure;
        }
    }

    static void awaitAtMost(CompletableFuture<?> result, Duration bound) {
        try {
            result.get(bound.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException failure) {
            LOG.log(System.Logger.Level.DEBUG, "Stopped waiting for background work.", failure);
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("removal") // Until Java 24, a new thread keeps the class loaders on its creator's stack.
    private static void start(Runnable task) {
        PrivilegedAction<Thread> create = () -> new Thread(null, task, "lanner-adapter", 0, false);
        Thread thread = AccessController.doPrivileged(create);
        thread.setContextClassLoader(Detached.class.getClassLoader());
        thread.setDaemon(true);
        thread.start();
    }
}
