package dev.lanner.manager.store.space;

import dev.lanner.manager.store.index.Usages;
import dev.lanner.manager.store.journal.Segment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Decides what to reclaim among the segments that the index has left behind. */
final class ReclaimPlan {
    /** Segments that differ by less than a sixteenth count as equally empty. */
    private static final int GRADES = 16;

    private static final int GAIN_BYTES_MIN = 4096;

    private final Usages usages;
    private final List<Segment> segments;
    private final int segmentBytes;

    ReclaimPlan(Usages usages, List<Segment> segments, int segmentBytes) {
        this.usages = usages;
        this.segments = segments;
        this.segmentBytes = segmentBytes;
    }

    /** The segments that hold nothing needed. Dropping one may free the next of the removals aimed at it. */
    List<Segment> dead() {
        List<Segment> dead = new ArrayList<>();
        Set<Long> gone = new HashSet<>();
        for (Segment segment : segments) {
            if (usages.liveBytes(segment) == 0 && usages.neededBytes(segment, gone) == 0) {
                dead.add(segment);
                gone.add(segment.number());
            }
        }
        return dead;
    }

    /**
     * The adjacent segments to compact into one, or none.
     *
     * @param slackBytes the garbage to put up with beyond the size of the live data
     * @param pressed whether the disk is low, so that small gains count too
     * @param freeBytes the room for the copy
     * @param damaged the files that cannot be read through
     */
    List<Segment> run(long slackBytes, boolean pressed, long freeBytes, Set<Long> damaged) {
        Predicate<Segment> usable = segment -> !damaged.contains(segment.file());
        int chosen = pressed || excessBytes() > slackBytes ? emptiest(pressed ? GRADES - 2 : GRADES / 2, usable) : -1;
        for (int i = 1; chosen < 0 && i < segments.size(); i++) {
            if (isSmall(i - 1, usable) && isSmall(i, usable)) {
                chosen = i;
            }
        }
        if (chosen < 0) {
            return List.of();
        }
        int first = chosen;
        int last = chosen;
        long bytes = needed(segments.get(chosen));
        while (bytes < segmentBytes / 2 && isSmall(first - 1, usable)) {
            bytes += needed(segments.get(--first));
        }
        while (bytes < segmentBytes / 2 && isSmall(last + 1, usable)) {
            bytes += needed(segments.get(++last));
        }
        return bytes + segmentBytes / GRADES <= freeBytes ? List.copyOf(segments.subList(first, last + 1)) : List.of();
    }

    private long excessBytes() {
        long excess = 0;
        for (Segment segment : segments) {
            excess += usages.fileBytes(segment) - 2 * usages.liveBytes(segment);
        }
        return excess;
    }

    /** Among equals the oldest wins, because the removals in later segments wait for it. */
    private int emptiest(int gradeLimit, Predicate<Segment> usable) {
        int emptiest = -1;
        long lowest = gradeLimit;
        for (int i = 0; i < segments.size(); i++) {
            Segment segment = segments.get(i);
            long size = usages.fileBytes(segment);
            long needed = needed(segment);
            if (size - needed >= GAIN_BYTES_MIN && needed * GRADES / size < lowest && usable.test(segment)) {
                emptiest = i;
                lowest = needed * GRADES / size;
            }
        }
        return emptiest;
    }

    private boolean isSmall(int i, Predicate<Segment> usable) {
        return i >= 0
                && i < segments.size()
                && usages.fileBytes(segments.get(i)) <= segmentBytes / GRADES
                && usable.test(segments.get(i));
    }

    private long needed(Segment segment) {
        return usages.neededBytes(segment, Set.of());
    }
}
