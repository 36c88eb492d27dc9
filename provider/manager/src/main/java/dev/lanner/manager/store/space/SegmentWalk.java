package dev.lanner.manager.store.space;

import dev.lanner.manager.store.index.ChangeReader;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Visits every change of some finished segments, a few at a time. */
final class SegmentWalk {
    private static final int STEP_CHANGES = 256;

    private final BatchReader reader;
    private final Deque<Segment> segments;
    private @Nullable ChangeReader changes;
    private int offset;

    SegmentWalk(BatchReader reader, List<Segment> segments) {
        this.reader = reader;
        this.segments = new ArrayDeque<>(segments);
    }

    boolean isDone() {
        return segments.isEmpty();
    }

    void step(ChangeReader.Visitor visitor) throws IOException {
        Segment segment = segments.element();
        if (changes == null) {
            changes = new ChangeReader(reader.read(segment, offset, BatchReader.WHOLE));
        }
        ChangeReader current = changes;
        for (int count = 0; count < STEP_CHANGES && current.hasNext(); count++) {
            current.next(segment.file(), visitor);
        }
        if (!current.hasNext()) {
            changes = null;
            offset += current.batch().span();
            if (current.batch().last()) {
                segments.remove();
                offset = 0;
            }
        }
    }

    /** The segment being read. */
    Segment segment() {
        return segments.element();
    }

    /** The reader of the change being visited. */
    ChangeReader change() {
        return Objects.requireNonNull(changes);
    }

    /** The change being visited was first written no later than here. */
    Location origin() {
        return new Location(segment().number(), segment().isCompacted() ? Integer.MAX_VALUE : offset);
    }
}
