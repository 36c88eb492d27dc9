package dev.lanner.manager.engine.queue;

import dev.lanner.core.selector.Selector;
import dev.lanner.manager.store.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a selector into a scan of the store, and what that finds into messages. */
final class Scans {
    private Scans() {}

    /** The one lookup id that the selector accepts, or 0. */
    static long onlyKeyOf(Selector selector) {
        Selector.Pin pin = selector.pin();
        return pin != null && pin.field() == Selector.Field.LOOKUP_ID ? Math.min(pin.tag(), Long.MAX_VALUE - 1) : 0;
    }

    /** A selector that pins a lookup id gets the next entry from there untested, which ends the scan at once. */
    static Query.Scan of(Queue queue, List<Long> shelves, Selector selector, long after, int entries, int bytes) {
        long key = onlyKeyOf(selector);
        if (key != 0) {
            return new Query.Scan(shelves, Math.max(after, key - 1), null, null, 1, bytes);
        }
        Selector.Pin pin = selector.pin();
        DeliveryMarks marks = queue.marks();
        return new Query.Scan(
                shelves,
                after,
                pin == null ? null : new Query.Tag(pin.field() == Selector.Field.CORRELATION_ID, pin.tag()),
                selector.selectsAll()
                        ? null
                        : (entry, head) -> marks.load(entry, head).matches(selector),
                entries,
                bytes);
    }

    /** Null if it has gone, is damaged or is not the one that the selector pins. */
    static @Nullable Message messageOf(Query.Found found, Queue queue, Selector selector) {
        String damage = found.head().damage();
        if (damage != null) {
            queue.damage().note(damage);
        }
        if (damage != null || found.head().bytes() == null) {
            return null;
        }
        Message message = queue.marks().load(found.entry(), found.head().bytes());
        return onlyKeyOf(selector) == 0 || message.matches(selector) ? message : null;
    }
}
