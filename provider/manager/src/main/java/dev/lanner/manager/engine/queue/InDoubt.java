package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.BranchMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages that a prepared XA branch sends and receives. Their entries are on a shelf apart from every queue, so no
 * consumer, timer, purge or delete can reach them until the branch is decided.
 */
public final class InDoubt {
    public static final long SHELF = 0;

    private final long number;
    private final Queues queues;
    private final World world;
    private final Recorder recorder;
    private final List<Parked> parked = new ArrayList<>(2);

    /** @param number tells this branch's entries from the others on the shelf */
    public InDoubt(long number, Queues queues, World world) {
        this.number = number;
        this.queues = queues;
        this.world = world;
        recorder = world.recorder();
    }

    /**
     * Where a message belongs.
     *
     * @param generation the queue's first shelf, which a purge replaces; 0 if it had already been purged
     * @param traceless whether the queue's messages go without a dead letter when it does
     */
    private record Home(boolean sent, long queueId, long generation, boolean traceless, Verdict verdict) {
        static Home of(Queue queue, boolean sent, boolean owned, Verdict verdict) {
            return new Home(
                    sent,
                    queue.id(),
                    owned ? queue.shelves().persistent() : 0,
                    queue.sweepReason() == Reason.NONE || (sent && queue.feed() != null),
                    verdict);
        }

        static Home read(Decoder in) {
            return new Home(in.bool(), in.number(), in.number(), in.bool(), Verdict.read(in));
        }

        Encoder write(Encoder out) {
            return verdict.write(
                    out.bool(sent).number(queueId).number(generation).bool(traceless));
        }
    }

    private record Parked(long entryId, long key, Home home, Message message) {}

    public static long numberOf(Entry entry) {
        return new Decoder(entry.state()).number();
    }

    public static boolean isSent(Entry entry) {
        return readHome(new Decoder(entry.state())).sent();
    }

    /** The first shelf of its queue when the branch was prepared, or 0. */
    public static long homeShelfOf(Entry entry) {
        return readHome(new Decoder(entry.state())).generation();
    }

    /** Reads up to the message's own state. */
    static long readKeyInQueue(Decoder state) {
        readHome(state);
        return state.int64();
    }

    private static Home readHome(Decoder state) {
        state.number();
        return Home.read(state);
    }

    public long number() {
        return number;
    }

    public void addSent(Queue queue, Message message) {
        message.place(0, true);
        if (world.memory().shouldShedPinnedBytes()) {
            message.shedHead(recorder);
        }
        park(Home.of(queue, true, true, Verdict.CONSUME), message);
    }

    /** Takes a held message. It still counts as its queue's. */
    public void addReceived(Queue queue, Message message) {
        Home home = Home.of(queue, false, queue.owns(message), message.verdict);
        queue.remove(message);
        message.shedHead(recorder);
        park(home, message);
    }

    public void restore(Entry entry) {
        keep(read(entry, null));
    }

    /** The action makes any other change that belongs in the same record. */
    public void commit(Runnable alongside) {
        recorder.closeIfLarge();
        alongside.run();
        for (Parked each : parked) {
            unpark(each);
            commit(each.home(), each.message());
        }
        parked.clear();
        queues.outcomes().publishAfter(recorder.position());
    }

    /** The action records the decision. It comes first, because the rest may take several records. */
    public void rollBack(Runnable first) {
        first.run();
        for (Parked each : parked) {
            unpark(each);
            if (!each.home().sent()) {
                giveBack(each.home(), each.message());
            }
            recorder.closeIfLarge();
        }
        parked.clear();
    }

    /** Reads a page of the messages, after skipping so many. */
    public void describe(int skipped, Consumer<List<BranchMessage>> reader) {
        if (skipped >= parked.size()) {
            reader.accept(List.of());
            return;
        }
        int count = Math.min(Inventory.PAGE_ENTRIES, parked.size() - skipped);
        var scan =
                new Query.Scan(List.of(SHELF), parked.get(skipped).key() - 1, null, null, count, Inventory.PAGE_BYTES);
        recorder.read(
                scan,
                page -> reader.accept(page.found().stream()
                        .filter(found -> numberOf(found.entry()) == number)
                        .map(this::describe)
                        .toList()));
    }

    private BranchMessage describe(Query.Found found) {
        Parked each =
                read(found.entry(), Objects.requireNonNullElse(found.head().bytes(), new byte[0]));
        Queue queue = queues.withId(each.home().queueId());
        return new BranchMessage(
                each.home().sent(),
                queue == null ? "" : queue.name().toString(),
                each.message().bytes(),
                each.message().toWire(each.home().queueId(), world.now()));
    }

    private void park(Home home, Message message) {
        Encoder state = home.write(new Encoder(96).number(number)).int64(message.key);
        long key = world.counters().nextSequence();
        Entry entry = message.toEntry(recorder, SHELF, key, 0, message.suspect, state);
        recorder.add(new Change.AddEntry(entry));
        keep(new Parked(entry.id(), key, home, message));
    }

    private static Parked read(Entry entry, byte @Nullable [] head) {
        var state = new Decoder(entry.state());
        Home home = readHome(state);
        return new Parked(entry.id(), entry.key(), home, Message.apartFromQueue(entry, state.int64(), state, head));
    }

    private void keep(Parked each) {
        parked.add(each);
        count(each, 1);
    }

    private void unpark(Parked each) {
        recorder.add(new Change.RemoveEntry(each.entryId(), SHELF, each.key()));
        count(each, -1);
    }

    private void count(Parked each, int sign) {
        world.memory().pin(sign, (long) sign * each.message().headBytes());
        Queue source = each.home().sent() ? null : unpurged(each.home());
        if (source != null) {
            source.totals().addInDoubt(sign, each.message());
        }
        Queue queue = queues.withId(each.home().queueId());
        if (each.home().sent()) {
            long bytes = (long) sign * each.message().bytes();
            queues.quotas().count(bytes);
            if (queue != null) {
                queue.family().promisedBytes += bytes;
            }
        } else if (queue != null) {
            queue.messageGroups().countInDoubt(sign, each.message());
        }
    }

    /** A promise to commit holds even if the queue has gone. */
    private void commit(Home home, Message message) {
        Queue queue = queues.withId(home.queueId());
        if (!home.sent()) {
            queues.outcomes().received(queue, unpurged(home) == null, message, home.verdict());
        } else if (queue != null) {
            queues.outcomes().sent(queue, message);
        } else if (!home.traceless()) {
            queues.outcomes().undeliverable(message, Reason.QUEUE_DELETED);
        }
    }

    private void giveBack(Home home, Message message) {
        Queue source = unpurged(home);
        if (source != null) {
            source.readmit(message);
            queues.fates().failed(source, message);
        } else if (!home.traceless()) {
            boolean deleted = queues.withId(home.queueId()) == null;
            queues.outcomes().swept(message, deleted ? Reason.QUEUE_DELETED : Reason.QUEUE_PURGED);
            queues.outcomes().publish();
        }
    }

    private @Nullable Queue unpurged(Home home) {
        Queue queue = queues.withId(home.queueId());
        return queue != null && queue.shelves().persistent() == home.generation() ? queue : null;
    }
}
