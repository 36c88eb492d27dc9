package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.store.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** What has passed between this queue manager and one other. It outlasts the peer's settings, so no resend is taken twice. */
final class Ledger {
    private static final int STREAMS_MAX = 100_000;
    private static final int RUNS_KEPT = 32;

    /** See {@link PeerFrame.Reckoning}. */
    private long count;

    private long seen;
    private long seenRun;
    private final List<Long> runs = new ArrayList<>();

    /** Whether it has been given a message, and so may bring back a dead letter or a report. */
    boolean wasSentTo;

    private final UUID peer;
    private final Recorder recorder;
    private final Item item;
    private final Map<Long, Marks> streams = new TreeMap<>();

    /** For each priority of one of the peer's streams, the key of the last message that was stored. */
    final class Marks {
        private final long stream;
        private final long[] keys = new long[Message.PRIORITIES];
        private final Item item;

        // The item calls these marks only later.
        @SuppressWarnings("NullAway")
        private Marks(long stream) {
            this.stream = stream;
            item = new Item(recorder, Item.Kind.STREAM, this::write);
        }

        boolean covers(long key) {
            return key <= keys[Message.priorityOf(key)];
        }

        /** To be called in the record that stores the message. */
        void raiseTo(long key) {
            keys[Message.priorityOf(key)] = key;
            item.save();
        }

        private void write(Encoder out) {
            out.uuid(peer)
                    .number(stream)
                    .list(Arrays.stream(keys).filter(key -> key != 0).boxed().toList(), (key, to) -> to.int64(key));
        }
    }

    // The item calls this ledger only later.
    @SuppressWarnings("NullAway")
    Ledger(UUID peer, Recorder recorder) {
        this.peer = peer;
        this.recorder = recorder;
        item = new Item(
                recorder,
                Item.Kind.LEDGER,
                out -> out.uuid(peer)
                        .number(count)
                        .number(seen)
                        .bool(wasSentTo)
                        .list(runs, (run, to) -> to.number(run))
                        .number(seenRun));
    }

    static Map<UUID, Ledger> restoreAll(Contents contents, Recorder recorder) {
        Map<UUID, Ledger> ledgers = new LinkedHashMap<>();
        for (Item.Saved saved : Item.Kind.LEDGER.in(contents)) {
            Decoder in = saved.fields();
            Ledger ledger = ledgers.computeIfAbsent(in.uuid(), peer -> new Ledger(peer, recorder));
            ledger.count = in.number();
            ledger.seen = in.number();
            ledger.wasSentTo = in.bool();
            ledger.runs.addAll(in.list(Decoder::number));
            ledger.seenRun = in.number();
            ledger.item.succeed(saved);
        }
        for (Item.Saved saved : Item.Kind.STREAM.in(contents)) {
            Decoder in = saved.fields();
            Marks marks = ledgers.computeIfAbsent(in.uuid(), peer -> new Ledger(peer, recorder))
                    .marksOf(in.number());
            in.list(Decoder::int64).forEach(key -> marks.keys[Message.priorityOf(key)] = key);
            marks.item.succeed(saved);
        }
        return ledgers;
    }

    PeerFrame.Reckoning reckoningOf(long run) {
        if (!runs.contains(run)) {
            runs.add(run);
            runs.subList(0, Math.max(0, runs.size() - RUNS_KEPT)).clear();
            save();
        }
        return new PeerFrame.Reckoning(count, seen, List.copyOf(runs), seenRun);
    }

    /**
     * Throws if either side's folder is older than what the other has seen of it.
     *
     * @param seenAtStart what had been seen of the peer before it could make its reckoning
     */
    void check(PeerFrame.Reckoning theirs, long seenAtStart, String ownName, String peerName) {
        if (theirs.seen() > count) {
            throw restored(ownName);
        } else if (theirs.count() < seenAtStart) {
            throw restored(peerName);
        } else if (theirs.count() < seen) {
            throw new LannerException(ErrorCode.UNAVAILABLE, "Another link has overtaken this one.");
        } else if (theirs.runs().isEmpty() || (seenRun != 0 && !theirs.runs().contains(seenRun))) {
            throw restored(peerName);
        } else if (theirs.seenRun() != 0 && !runs.contains(theirs.seenRun())) {
            throw restored(ownName);
        }
    }

    /** For a reckoning that has passed the {@link #check}. The next {@link #countUp} saves it. */
    void accept(PeerFrame.Reckoning theirs) {
        seenRun = theirs.runs().get(theirs.runs().size() - 1);
    }

    /** Returns this side's new count. */
    long countUp() {
        count++;
        save();
        return count;
    }

    long seen() {
        return seen;
    }

    void see(long countOfPeer) {
        seen = countOfPeer;
        save();
    }

    /** The verdict lasts until the peer has a new id, because its next attempt would look like a resend. */
    LannerException usedAKeyTwice(String peerName) {
        see(Long.MAX_VALUE);
        return restored(peerName);
    }

    void startCountsAfresh() {
        count = 0;
        seenRun = 0;
        see(0);
    }

    Marks marksOf(long stream) {
        if (streams.size() >= STREAMS_MAX && !streams.containsKey(stream)) {
            throw Decoder.malformed("a peer has more than " + STREAMS_MAX + " streams");
        }
        return streams.computeIfAbsent(stream, Marks::new);
    }

    void keepOnly(Set<Long> wanted) {
        streams.values().stream()
                .filter(marks -> !wanted.contains(marks.stream))
                .forEach(marks -> marks.item.delete());
        streams.keySet().retainAll(wanted);
    }

    void save() {
        item.save();
    }

    void delete() {
        keepOnly(Set.of());
        item.delete();
    }

    private static LannerException restored(String name) {
        return new LannerException(
                ErrorCode.PEER_REFUSED,
                ("The data folder of '%s' is older than what its peer has seen of it: it is a copy, or was restored from a backup. Nothing is forwarded, and nothing"
                                + " is dropped. Run 'lanner machine --renew' there, with --name if the original still runs.")
                        .formatted(name));
    }
}
