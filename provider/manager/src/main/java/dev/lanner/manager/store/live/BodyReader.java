package dev.lanner.manager.store.live;

import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.index.Bodies;
import dev.lanner.manager.store.index.BodyRow;
import dev.lanner.manager.store.journal.Checksum;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.journal.SegmentFiles;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads and checks bodies. Once a query turns out to read neighbours, it reads ahead. */
final class BodyReader {
    private static final int WINDOW_BYTES = 128 * 1024;
    private static final int NEIGHBOUR_GAP_BYTES = 16 * 1024;
    private static final int NEIGHBOUR_GAP_IDS = 16;

    private final Bodies bodies;
    private final SegmentFiles files;
    private final byte[] window = new byte[WINDOW_BYTES];
    private long windowFile;
    private int windowOffset;
    private int windowBytes;
    private long lastFile;
    private int lastEnd;
    private long lastId;

    /** If not null, it stands on the row of the last id. */
    private @Nullable Rows<BodyRow> rows;

    BodyReader(Bodies bodies, SegmentFiles files) {
        this.bodies = bodies;
        this.files = files;
    }

    /** Call it before each query: what was read ahead may have been written since. */
    void reset() {
        windowFile = 0;
        lastFile = 0;
        lastId = 0;
        rows = null;
    }

    Query.Content read(long id) throws IOException {
        BodyRow body = find(id);
        if (body == null) {
            return new Query.Content(null, null);
        }
        byte[] bytes = new byte[body.length()];
        if (!fill(body, bytes) || Checksum.of(bytes, 0, bytes.length) != body.checksum()) {
            return new Query.Content(null, Segment.fileName(body.file()) + " at offset " + body.offset());
        }
        return new Query.Content(bytes, null);
    }

    /** Stepping to a neighbour's row saves a search from the root of the table. */
    private @Nullable BodyRow find(long id) {
        boolean neighbour = lastId != 0 && id > lastId && id - lastId <= NEIGHBOUR_GAP_IDS;
        lastId = id;
        if (neighbour) {
            rows = rows != null ? rows : bodies.namedFrom(id);
            while (rows.next() && rows.key().first() <= id) {
                if (rows.key().first() == id) {
                    return rows.value();
                }
            }
        }
        rows = null;
        return bodies.find(id);
    }

    private boolean fill(BodyRow body, byte[] bytes) throws IOException {
        int gap = body.offset() - lastEnd;
        boolean neighbour = body.file() == lastFile && gap >= 0 && gap <= NEIGHBOUR_GAP_BYTES;
        lastFile = body.file();
        lastEnd = body.offset() + bytes.length;
        if (neighbour && !isInWindow(body) && bytes.length <= WINDOW_BYTES / 4) {
            windowFile = body.file();
            windowOffset = body.offset();
            windowBytes = files.read(windowFile, windowOffset, window, 0, WINDOW_BYTES);
        }
        if (isInWindow(body)) {
            System.arraycopy(window, body.offset() - windowOffset, bytes, 0, bytes.length);
            return true;
        }
        return files.read(body.file(), body.offset(), bytes, 0, bytes.length) == bytes.length;
    }

    private boolean isInWindow(BodyRow body) {
        return body.file() == windowFile
                && body.offset() >= windowOffset
                && body.offset() + body.length() <= windowOffset + windowBytes;
    }
}
