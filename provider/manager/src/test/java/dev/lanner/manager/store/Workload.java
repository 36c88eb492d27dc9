package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.store.live.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Seeded traffic of every kind, which remembers what was confirmed and checks the store against that. */
final class Workload {
    static final int SHELVES = 3;

    private final Random random;
    private final List<List<Change>> unconfirmed = new ArrayList<>();
    private final List<Change.AddBody> staged = new ArrayList<>();
    private Ledger confirmed = new Ledger();
    private Ledger present = new Ledger();
    private long lastKey;

    Workload(long seed) {
        random = new Random(seed);
    }

    /** The store must hold all that was confirmed, then some of the later records in order, and nothing else. */
    void check(Driver driver) {
        Set<String> found = Ledger.of(driver).describe();
        Ledger expected = confirmed.copy();
        for (int i = 0; i < unconfirmed.size() && !expected.describe().equals(found); i++) {
            expected.apply(unconfirmed.get(i));
        }
        assertThat(found).isEqualTo(expected.describe());
        for (Change.AddBody body : staged) {
            if (expected.entries.values().stream().noneMatch(entry -> names(entry, body.id()))) {
                assertThat(driver.ask(new Query.Body(body.id())).bytes()).isNull();
            }
        }
        confirmed = expected;
        present = expected.copy();
        unconfirmed.clear();
        staged.clear();
    }

    void run(Driver driver, int steps) {
        Store store = driver.store;
        int backlog = 5 + random.nextInt(150);
        for (int step = 0; step < steps; step++) {
            List<Change> record = new ArrayList<>();
            for (int i = random.nextInt(4); i >= 0; i--) {
                List<Change> part = change(store, backlog);
                present.apply(part);
                record.addAll(part);
            }
            unconfirmed.add(record);
            store.append(record);
            switch (random.nextInt(16)) {
                case 0, 1, 2, 3 -> confirm(store);
                case 4, 5 -> store.write();
                case 6, 7, 8, 9, 10 -> store.work();
                case 11 -> lookUp(driver);
                default -> {}
            }
            if (random.nextInt(60) == 0) {
                confirm(store);
                driver.idle();
            }
        }
    }

    /** What the store holds once all that was appended is flushed. */
    Set<String> describe() {
        return present.describe();
    }

    /** Removes everything. */
    void drain(Driver driver) {
        present.entries.values().forEach(driver::remove);
        present.items.keySet().forEach(id -> driver.store.append(List.of(new Change.RemoveItem(id))));
        staged.forEach(body -> driver.store.append(List.of(new Change.AbandonBody(body.id()))));
    }

    private void confirm(Store store) {
        store.flush();
        unconfirmed.forEach(confirmed::apply);
        unconfirmed.clear();
    }

    private void lookUp(Driver driver) {
        long tag = 1L + random.nextInt(5);
        var scan = new Query.Scan(List.of(1L), 0, new Query.Tag(true, tag), null, 1000, Integer.MAX_VALUE);
        List<Long> expected = present.entries.values().stream()
                .filter(entry -> entry.shelf() == 1 && entry.correlationTag() == tag)
                .map(Entry::key)
                .sorted()
                .toList();
        List<Query.Found> found = driver.ask(scan).found();
        assertThat(found.stream().map(one -> one.entry().key()).toList()).isEqualTo(expected);
        found.forEach(one -> assertThat(one.head().bytes())
                .isEqualTo(present.bodies.get(one.entry().bodies()[0])));
    }

    private List<Change> change(Store store, int backlog) {
        int kind = random.nextInt(20);
        if (kind < 2) {
            return replaceItem(store);
        }
        if (kind == 2) {
            staged.add(newBody(store));
            return List.of(staged.get(staged.size() - 1));
        }
        if (kind == 3 && !staged.isEmpty()) {
            return List.of(new Change.AbandonBody(staged.remove(0).id()));
        }
        if (present.entries.isEmpty() || (kind < 15 && present.entries.size() < backlog)) {
            Change.AddBody body = newBody(store);
            long[] bodies = staged.isEmpty()
                    ? new long[] {body.id()}
                    : new long[] {body.id(), staged.remove(0).id()};
            return List.of(body, newEntry(store, ++lastKey, bodies));
        }
        List<Entry> entries = List.copyOf(present.entries.values());
        Entry entry = entries.get(random.nextBoolean() ? entries.size() - 1 : random.nextInt(entries.size()));
        return switch (random.nextInt(8)) {
            case 0, 1 -> List.of(Driver.removal(entry), newEntry(store, entry.key(), entry.bodies()));
            case 2 -> List.of(newEntry(store, ++lastKey, entry.bodies()));
            default -> List.of(Driver.removal(entry));
        };
    }

    private List<Change> replaceItem(Store store) {
        var item = new Change.AddItem(store.newId(), Driver.body(random.nextLong(), random.nextInt(40)));
        List<Long> ids = List.copyOf(present.items.keySet());
        return ids.size() < 4
                ? List.of(item)
                : List.of(new Change.RemoveItem(ids.get(1 + random.nextInt(ids.size() - 1))), item);
    }

    private Change.AddBody newBody(Store store) {
        int length = random.nextInt(200) == 0 ? 70_000 : random.nextInt(1500);
        return new Change.AddBody(store.newId(), Driver.body(random.nextLong(), length));
    }

    private Change newEntry(Store store, long key, long[] bodies) {
        return new Change.AddEntry(new Entry(
                store.newId(),
                random.nextBoolean() ? 1 : 1 + random.nextInt(SHELVES),
                key,
                bodies,
                random.nextInt(1000),
                random.nextBoolean() ? 0 : 1 + random.nextInt(1000),
                random.nextLong(),
                random.nextInt(6),
                Driver.body(key, random.nextInt(5))));
    }

    private static boolean names(Entry entry, long body) {
        return Arrays.stream(entry.bodies()).anyMatch(id -> id == body);
    }
}
