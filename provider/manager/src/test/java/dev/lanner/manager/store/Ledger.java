package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a store should hold after some records, worked out without the store's code. */
final class Ledger {
    final Map<Long, byte[]> items = new TreeMap<>();
    final Map<Long, Entry> entries = new TreeMap<>();
    final Map<Long, byte[]> bodies = new HashMap<>();

    void apply(List<Change> record) {
        for (Change change : record) {
            if (change instanceof Change.AddBody body) {
                bodies.put(body.id(), body.bytes());
            } else if (change instanceof Change.AddEntry added) {
                entries.put(added.entry().id(), added.entry());
            } else if (change instanceof Change.RemoveEntry removed) {
                entries.remove(removed.id());
            } else if (change instanceof Change.AddItem item) {
                items.put(item.id(), item.bytes());
            } else if (change instanceof Change.RemoveItem removed) {
                items.remove(removed.id());
            }
        }
    }

    Ledger copy() {
        var copy = new Ledger();
        copy.items.putAll(items);
        copy.entries.putAll(entries);
        copy.bodies.putAll(bodies);
        return copy;
    }

    /** One line for each item and entry, in an order that does not depend on how they were found. */
    Set<String> describe() {
        Set<String> lines = new TreeSet<>();
        items.forEach((id, bytes) -> lines.add("item " + id + " " + Arrays.hashCode(bytes)));
        for (Entry entry : entries.values()) {
            var line = new StringBuilder(describe(entry));
            for (long body : entry.bodies()) {
                line.append(' ').append(body).append('=').append(Arrays.hashCode(bodies.get(body)));
            }
            lines.add(line.toString());
        }
        return lines;
    }

    static String describe(Entry entry) {
        return "entry "
                + List.of(entry.id(), entry.shelf(), entry.key(), entry.wakeAt(), entry.idTag(), entry.correlationTag())
                + entry.bytes() + Arrays.toString(entry.state());
    }

    /** Reads everything from a store that has just been opened, and checks its totals against a recount. */
    static Ledger of(Driver driver) {
        var ledger = new Ledger();
        Contents contents = driver.store.contents();
        contents.items().forEach(item -> ledger.items.put(item.id(), item.bytes()));
        for (long shelf = 1; shelf <= Workload.SHELVES; shelf++) {
            List<Entry> entries = driver.ask(new Query.Entries(shelf, 0, Integer.MAX_VALUE));
            for (Entry entry : entries) {
                ledger.entries.put(entry.id(), entry);
                for (long body : entry.bodies()) {
                    ledger.bodies.put(body, driver.ask(new Query.Body(body)).bytes());
                }
            }
            var recount = new Contents.Shelf(
                    entries.size(),
                    entries.stream().mapToLong(Entry::bytes).sum(),
                    entries.stream()
                            .mapToLong(Entry::wakeAt)
                            .filter(at -> at != 0)
                            .min()
                            .orElse(Long.MAX_VALUE));
            assertThat(contents.shelves().get(shelf)).isEqualTo(entries.isEmpty() ? null : recount);
        }
        return ledger;
    }
}
