package dev.lanner.cluster.raft;

import dev.lanner.cluster.replica.Bookmark;
import dev.lanner.cluster.replica.Replica;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import org.apache.ratis.proto.RaftProtos.CommitInfoProto;
import org.apache.ratis.server.RaftServer;

/** Drops the start of the log once the store has it, and every member that is not far behind. */
final class LogTrimmer {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");
    /** Ratis keeps a record of each entry in memory. */
    private static final long KEPT_ENTRIES_MAX = 100_000;

    /** Even for a member that is catching up. Their records then take about a sixth of the heap. */
    private static final long HELD_ENTRIES_MAX =
            Math.max(KEPT_ENTRIES_MAX, Runtime.getRuntime().maxMemory() / 1024);

    private final RaftServer.Division division;
    private final Applier applier;
    private final Replica replica;
    private final long keptBytesMax;
    private final Deque<Point> points = new ArrayDeque<>();
    private Point trimmed;
    private long warnedOf = Long.MAX_VALUE;

    /** A place to which the log could be trimmed, with the size of the entries before it. */
    private record Point(Bookmark bookmark, long bytes) {}

    LogTrimmer(RaftServer.Division division, Applier applier, Replica replica, long keptBytesMax) {
        this.keptBytesMax = keptBytesMax;
        this.division = division;
        this.applier = applier;
        this.replica = replica;
        trimmed = new Point(replica.applied(), 0);
    }

    /** @param neededAfter the entry after which the log is needed by a member that is copying the store or catching up */
    void trim(long neededAfter) {
        long flushedBytes = replica.flushedBytes();
        Bookmark flushed = replica.flushed();
        if (flushed.index() != Bookmark.NO_INDEX
                && (points.isEmpty() || points.getLast().bookmark().index() < flushed.index())) {
            points.add(new Point(flushed, flushedBytes));
        }
        long everywhere = committedEverywhere();
        Point reached = null;
        while (!points.isEmpty() && (replica.isDiskLow() || mayGo(points.getFirst(), everywhere, neededAfter))) {
            reached = points.removeFirst();
            trimmed = reached;
        }
        if (reached != null) {
            warnIfLeftBehind(neededAfter, reached.bookmark().index());
            applier.storeReplacesLogThrough(reached.bookmark());
            var unused = division.getRaftLog().purge(reached.bookmark().index());
        }
    }

    private boolean mayGo(Point point, long everywhere, long neededAfter) {
        long index = point.bookmark().index();
        // Counts what is kept now, not what would be left, because a burst leaves the points far apart.
        long keptEntries = replica.applied().index() - trimmed.bookmark().index();
        long keptBytes = replica.appliedBytes() - trimmed.bytes();
        boolean isOld = keptBytes > keptBytesMax || keptEntries > KEPT_ENTRIES_MAX;
        return keptEntries > HELD_ENTRIES_MAX || (index <= neededAfter && (index <= everywhere || isOld));
    }

    private void warnIfLeftBehind(long neededAfter, long trimmedThrough) {
        if (neededAfter < trimmedThrough && !replica.isDiskLow() && neededAfter != warnedOf) {
            warnedOf = neededAfter;
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The log could not be kept for a member that is catching up, so it may have to copy the store again. If that repeats, give this member more heap, or lower the traffic.");
        }
    }

    private long committedEverywhere() {
        Collection<CommitInfoProto> known = division.getCommitInfos();
        return known.size() < division.getRaftConf().getCurrentPeers().size()
                ? Bookmark.NO_INDEX
                : known.stream()
                        .mapToLong(CommitInfoProto::getCommitIndex)
                        .min()
                        .orElseThrow();
    }
}
