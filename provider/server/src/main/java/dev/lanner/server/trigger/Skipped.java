package dev.lanner.server.trigger;

import dev.lanner.client.ClientSession;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Finds the messages that a peek has passed over because consumers hold them. It keeps the ids of at most one page of the
 * queue's inventory for each band. For one thread at a time.
 */
final class Skipped {
    private final ClientSession session;
    private final QueueName queue;
    private final NavigableSet<Long> listed = new TreeSet<>();
    private final long[] listedThrough = new long[Cursor.BANDS];

    Skipped(ClientSession session, QueueName queue) {
        this.session = session;
        this.queue = queue;
    }

    /** The first id after the mark, up to the one that a peek has found in the mark's band. */
    long firstAfter(long mark, long found) {
        int band = MessageRef.band(found);
        long beforeBand = Math.max(0, ((long) band << MessageRef.SEQUENCE_BITS) - 1);
        long after = Math.max(mark, beforeBand);
        listed.subSet(beforeBand, false, after, true).clear();
        while (true) {
            Long first = listed.higher(after);
            if (first != null && first <= found) {
                return first;
            }
            long from = Math.max(after, listedThrough[band]);
            if (from >= found - 1) {
                return found;
            }
            listPage(band, from, found);
        }
    }

    /** A message that waits for its time is left out, because it arrives anew when it is due. */
    private void listPage(int band, long from, long found) {
        List<QueuedMessage> page = session.inventoryPage(queue, "", from, false).stream()
                .filter(message -> MessageRef.band(message.ref().lookupId()) == band)
                .toList();
        page.stream()
                .filter(message -> message.millisToWait() == 0)
                .forEach(message -> listed.add(message.ref().lookupId()));
        listedThrough[band] =
                page.isEmpty() ? found : page.get(page.size() - 1).ref().lookupId();
    }
}
