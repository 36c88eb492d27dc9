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
    /** Ratis keeps a record of each entry in memory. */
    private static final long KEPT_ENTRIES_MAX = 100_000;

    private final RaftServer.Division division;
    private final Applier applier;
    private final Replica replica;
    private final long keptBytesMax;
    private final Deque<Point> points = new ArrayDeque<>();

    /** A place to which the log could be trimmed, with the size of the entries before it. */
    private record Point(Bookmark bookmark, long bytes) {}

    LogTrimmer(RaftServer.Division division, Applier applier, Replica replica, long keptBytesMax) {
        this.keptBytesMax = keptBytesMax;
        this.division = division;
        this.applier = applier;
        this.replica = replica;
    }

    /** @param copiedThrough the entry after which a member that is copying the store will need the log */
    void trim(long copiedThrough) {
        Bookmark flushed = replica.flushed();
        if (flushed.index() != Bookmark.NO_INDEX
                && (points.isEmpty() || points.getLast().bookmark().index() < flushed.index())) {
            points.add(new Point(flushed, replica.appliedBytes()));
        }
        long everywhere = committedEverywhere();
        Point reached = null;
        while (!points.isEmpty() && (replica.isDiskLow() || mayGo(points.getFirst(), everywhere, copiedThrough))) {
            reached = points.removeFirst();
        }
        if (reached != null) {
            applier.storeReplacesLogThrough(reached.bookmark());
            var unused = division.getRaftLog().purge(reached.bookmark().index());
        }
    }

    private boolean mayGo(Point point, long everywhere, long copiedThrough) {
        long index = point.bookmark().index();
        return index <= copiedThrough
                && (index <= everywhere
                        || replica.appliedBytes() - point.bytes() > keptBytesMax
                        || replica.applied().index() - index > KEPT_ENTRIES_MAX);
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
