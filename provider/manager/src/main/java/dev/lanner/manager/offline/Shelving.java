package dev.lanner.manager.offline;

import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.StoredMessage;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.stopped.Census;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One pass over the surviving entries, for what they say about items that may be lost. */
final class Shelving {
    /** The first persistent entry of each shelf but that of the prepared branches. */
    final NavigableMap<Long, Entry> firstByShelf = new TreeMap<>();

    /** How many messages each prepared branch sends and receives, by its number. */
    final Map<Long, Moves> branches = new TreeMap<>();

    long lastSequence;
    long lastShelf;
    boolean showsUsers;

    /** By lookup id, the newest entry in a prepared branch. The engine keeps all of these in memory too. */
    private final Map<Long, Long> receivedInDoubt = new HashMap<>();

    private final Census census;

    record Moves(int sends, int receives) {}

    Shelving(Census census) {
        this.census = census;
    }

    void note(Entry entry) {
        var message = new StoredMessage(entry);
        lastSequence = Math.max(lastSequence, message.sequence());
        lastShelf = Math.max(lastShelf, entry.shelf());
        showsUsers |= message.isFromUser();
        if (entry.shelf() != InDoubt.SHELF) {
            if (!message.isExpress()) {
                firstByShelf.putIfAbsent(entry.shelf(), entry);
            }
            return;
        }
        boolean sent = InDoubt.isSent(entry);
        if (!sent) {
            receivedInDoubt.merge(message.lookupId(), entry.id(), Math::max);
        }
        branches.merge(
                InDoubt.numberOf(entry),
                new Moves(sent ? 1 : 0, sent ? 0 : 1),
                (sum, one) -> new Moves(sum.sends() + one.sends(), sum.receives() + one.receives()));
    }

    /**
     * Whether a newer entry has this one's message, so that only a lost removal has left this one. A message keeps its
     * key between its queue's two shelves and a prepared branch, and the engine must not find it twice.
     */
    boolean isOutdated(Entry entry, StoredMessage message) {
        long key = message.lookupId();
        if (entry.shelf() != InDoubt.SHELF) {
            return receivedInDoubt.getOrDefault(key, 0L) > entry.id()
                    || isNewer(entry.shelf() - 1, key, entry)
                    || isNewer(entry.shelf() + 1, key, entry);
        }
        long home = InDoubt.homeShelfOf(entry);
        return !InDoubt.isSent(entry)
                && (receivedInDoubt.getOrDefault(key, 0L) > entry.id()
                        || (home != 0 && (isNewer(home, key, entry) || isNewer(home + 1, key, entry))));
    }

    private boolean isNewer(long shelf, long key, Entry than) {
        Entry other = firstByShelf.containsKey(shelf) ? census.find(shelf, key) : null;
        return other != null && other.id() > than.id();
    }
}
