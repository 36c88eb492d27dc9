package dev.lanner.manager.store;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.JournalPiece;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A read of the index and the journal. It sees every record up to the position that it was asked at, and may see later
 * ones. Each does a bounded amount of work.
 *
 * @param <R> the answer
 */
public sealed interface Query<R> {
    /**
     * Entries of several shelves, merged in key order, each with its first part.
     *
     * @param after only keys above this one
     * @param tag if given, only entries with this tag, through a secondary index that is built on first use
     * @param filter if given, only entries that it accepts, given their first part; it runs on the store's thread
     * @param bytesMax the page ends once its first parts have this many bytes
     */
    record Scan(
            List<Long> shelves,
            long after,
            @Nullable Tag tag,
            @Nullable BiPredicate<Entry, byte[]> filter,
            int entriesMax,
            int bytesMax)
            implements Query<Page> {}

    /** The entries of a shelf whose keys are above {@code after}, in key order, without their bodies. */
    record Entries(long shelf, long after, int entriesMax) implements Query<List<Entry>> {}

    /** From each shelf, the first entries between each two neighbouring bounds, without their bodies. */
    record Runs(List<Long> shelves, List<Long> bounds, int entriesMax) implements Query<List<Entry>> {}

    /** The keys on these shelves that are below this one, highest first. */
    record KeysBefore(List<Long> shelves, long below, int keysMax) implements Query<List<Long>> {}

    /** Those of these keys that are on any of these shelves. */
    record Find(List<Long> shelves, List<Long> keys) implements Query<List<Entry>> {}

    /** Entries of these shelves with a {@code wakeAt} up to {@code until}, earliest first on each shelf, each with its first part. */
    record Waking(List<Long> shelves, long until, int entriesMax) implements Query<Woken> {}

    /** One body. */
    record Body(long id) implements Query<Content> {}

    /**
     * The next piece of a cut, which is the whole journal as it stood when the first piece was read. The store keeps
     * that much until the last piece, a failure or {@link EndCut}, or until the disk runs low.
     *
     * @param cut a number that the caller has chosen for it
     */
    record NextPiece(long cut, boolean first) implements Query<Piece> {}

    /** The answer says whether it was still open. */
    record EndCut(long cut) implements Query<Boolean> {}

    /** Either of the two. */
    record Piece(@Nullable JournalPiece piece, @Nullable LannerException failure) {}

    /** Selects by {@link Entry#correlationTag} or else by {@link Entry#idTag}. */
    record Tag(boolean correlation, long value) {}

    /**
     * The answer to a scan.
     *
     * @param reached every wanted entry up to this key is in the page; {@link Long#MAX_VALUE} at the end. A scan that
     *     has used up its share of work stops short, perhaps with nothing found.
     */
    record Page(List<Found> found, long reached) {}

    /** An entry whose first part is damaged is always reported, whatever the filter. */
    record Found(Entry entry, Content head) {}

    /**
     * A body's bytes, checked against their checksum.
     *
     * @param bytes null if the body is gone or damaged
     * @param damage if it is damaged, the file and the offset
     */
    record Content(byte @Nullable [] bytes, @Nullable String damage) {}

    /**
     * The answer to {@link Waking}.
     *
     * @param next the earliest {@code wakeAt} of the entries left out, or {@link Long#MAX_VALUE}
     */
    record Woken(List<Found> found, long next) {}
}
