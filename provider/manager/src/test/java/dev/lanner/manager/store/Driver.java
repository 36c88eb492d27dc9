package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.live.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Plays the engine and the store's thread, on the test's own thread. */
final class Driver implements AutoCloseable {
    /** Small enough that a short test rolls, checkpoints and reclaims many times. */
    static final StoreOptions TINY = new StoreOptions(64 * 1024, 1);

    final Store store;
    private long position;
    final AtomicInteger wakeUps = new AtomicInteger();

    Driver(Disk disk) {
        this(disk, TINY);
    }

    Driver(Disk disk, StoreOptions options) {
        store = Store.open(disk, options, wakeUps::incrementAndGet);
    }

    /** The same bytes for the same key. */
    static byte[] body(long key, int length) {
        byte[] bytes = new byte[length];
        new Random(key).nextBytes(bytes);
        return bytes;
    }

    static Change removal(Entry entry) {
        return new Change.RemoveEntry(entry.id(), entry.shelf(), entry.key());
    }

    Entry add(long shelf, long key, int length) {
        return add(shelf, key, length, 0, 0);
    }

    /** Appends a message whose id tag is its negated key. */
    Entry add(long shelf, long key, int length, long wakeAt, long correlationTag) {
        long body = store.newId();
        var entry = new Entry(
                store.newId(), shelf, key, new long[] {body}, length, wakeAt, -key, correlationTag, new byte[] {7});
        position = store.append(List.of(new Change.AddBody(body, body(key, length)), new Change.AddEntry(entry)));
        return entry;
    }

    void remove(Entry entry) {
        position = store.append(List.of(removal(entry)));
    }

    /** Flushes, and works until there is nothing to do. */
    void settle() {
        store.flush();
        while (store.work()) {}
    }

    /** Lets a few quiet seconds pass. */
    void idle() {
        for (int i = 0; i < 3; i++) {
            settle();
            store.tick();
        }
        settle();
    }

    /** Asks for an answer that reflects every {@link #add} and {@link #remove} so far. */
    <R> void read(Query<R> query, List<R> answers) {
        store.read(query, position, answers::add);
    }

    <R> R ask(Query<R> query) {
        List<R> answers = new ArrayList<>();
        store.read(query, store.flush(), answers::add);
        while (store.work() && answers.isEmpty()) {}
        assertThat(answers).hasSize(1);
        return answers.get(0);
    }

    List<Long> keys(long shelf) {
        return ask(new Query.Entries(shelf, 0, Integer.MAX_VALUE)).stream()
                .map(Entry::key)
                .toList();
    }

    @Override
    public void close() {
        store.close();
    }
}
