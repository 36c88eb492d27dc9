package dev.lanner.operations;

import dev.lanner.client.link.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Gathers messages into batches. A thread of its own reads the next while the caller commits the last. */
final class BatchReader<T> implements AutoCloseable {
    private final Supplier<@Nullable T> source;
    private final ToLongFunction<T> size;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> Daemons.create("batches", work));
    private @Nullable CompletableFuture<Batch<T>> ahead;

    private record Batch<T>(List<T> messages, long bytes) {}

    /** @param source gives null at the end. One thread at a time calls it, and none after the close */
    BatchReader(Supplier<@Nullable T> source, ToLongFunction<T> size) {
        this.source = source;
        this.size = size;
    }

    /** Empty at the end. */
    List<T> next() {
        Batch<T> batch = ahead == null ? read() : await(ahead);
        boolean readsOn =
                Batches.isFull(batch.messages().size(), batch.bytes()) && !Batches.hasLongMessage(batch.bytes());
        ahead = readsOn ? CompletableFuture.supplyAsync(this::read, thread) : null;
        return batch.messages();
    }

    /** Waits for a read that is under way, and drops what comes of it. */
    @Override
    public void close() {
        thread.shutdown();
        if (ahead != null) {
            ahead.handle((batch, failure) -> true).join();
        }
    }

    private Batch<T> read() {
        List<T> messages = new ArrayList<>();
        long bytes = 0;
        for (T message; !Batches.isFull(messages.size(), bytes) && (message = source.get()) != null; ) {
            messages.add(message);
            bytes += size.applyAsLong(message);
        }
        return new Batch<>(messages, bytes);
    }

    private static <T> Batch<T> await(CompletableFuture<Batch<T>> reading) {
        try {
            return reading.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error fatal) {
                throw fatal;
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }
}
