package dev.lanner.manager.store.journal;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Knows which segments make up the journal. A change is durable before anyone sees it, and readers never wait. */
public final class Catalog {
    /** The version of the manifest, the segments and what they hold. */
    public static final int FORMAT = Manifest.VERSION;

    private static final UUID UNKNOWN = new UUID(0, 0);

    private final Disk disk;
    private final AtomicLong nextFile;
    private volatile Manifest manifest;

    private Catalog(Disk disk, Manifest manifest) {
        this.disk = disk;
        this.manifest = manifest;
        nextFile = new AtomicLong(manifest.nextFile());
    }

    /** Checks an existing journal's files without changing any, or starts a new journal. */
    public static Catalog open(Disk disk) throws IOException {
        refuseUnfinished(disk);
        Set<String> files = new HashSet<>(disk.list());
        if (!files.contains(Manifest.FILE)) {
            return create(disk, files);
        }
        Manifest manifest = Manifest.read(disk);
        for (Segment segment : manifest.segments()) {
            String name = segment.fileName();
            if (!files.contains(name)) {
                throw Damage.of(disk, name, "is missing");
            }
            long size = disk.size(name);
            if (size < segment.bytes()) {
                throw Damage.of(disk, name, "ends at offset " + size + " instead of " + segment.bytes());
            }
        }
        disk.syncDirectory(); // The last owner may have stopped between a rename and its sync.
        return new Catalog(disk, manifest);
    }

    /** What the manifest says, whether or not the files are there. */
    public static Catalog asListed(Disk disk) throws IOException {
        return new Catalog(disk, Manifest.read(disk));
    }

    static Catalog guessed(Disk disk, List<Segment> segments) {
        return new Catalog(disk, new Manifest(UNKNOWN, 0, Location.START, segments));
    }

    /** Whether it stands in for a lost manifest, so that its segments' numbers mean nothing to the index. */
    public boolean isGuessed() {
        return identity().equals(UNKNOWN);
    }

    public static void refuseUnfinished(Disk disk) throws IOException {
        if (disk.list().contains(Disk.UNFINISHED)) {
            throw new LannerException(
                    ErrorCode.STORE_FAILED,
                    "The folder %s holds a backup or a salvage that has not finished, so it was not used. If that was interrupted, delete the folder and run it again."
                            .formatted(disk.describe()));
        }
    }

    public static boolean exists(Disk disk) throws IOException {
        return disk.list().contains(Manifest.FILE);
    }

    private static Catalog create(Disk disk, Set<String> files) throws IOException {
        for (String name : files) {
            if (Segment.isFileName(name) && disk.size(name) > 0) {
                throw Damage.of(disk, Manifest.FILE, "is missing, although " + name + " is there");
            }
        }
        var catalog = new Catalog(disk, new Manifest(disk.newStoreId(), 1, Location.START, List.of()));
        catalog.nextOrNew(0);
        return catalog;
    }

    /** Deletes the files that a crash left unlisted. */
    public void deleteLeftovers() throws IOException {
        Set<String> unlisted = new TreeSet<>(disk.list());
        segments().forEach(segment -> unlisted.remove(segment.fileName()));
        for (String name : unlisted) {
            if (Segment.isFileName(name) || name.equals(Manifest.DRAFT)) {
                disk.delete(name);
            }
        }
    }

    public UUID identity() {
        return manifest.identity();
    }

    public Location reclaimedAt() {
        return manifest.reclaimedAt();
    }

    public List<Segment> segments() {
        return manifest.segments();
    }

    /** The segments after this number. */
    public List<Segment> after(long number) {
        List<Segment> segments = segments();
        int low = 0;
        int high = segments.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (segments.get(middle).number() > number) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return segments.subList(low, segments.size());
    }

    /** The segment that has this number or has absorbed it, or null if it was dropped. */
    public @Nullable Segment covering(long number) {
        List<Segment> rest = after(number - 1);
        return rest.isEmpty() || rest.get(0).firstNumber() > number ? null : rest.get(0);
    }

    public long newFile() {
        return nextFile.getAndIncrement();
    }

    /** The segment after this number. If no spare is ready, it is a new file that grows as it is written. */
    Segment nextOrNew(long number) throws IOException {
        if (after(number).isEmpty()) {
            addEmptyAfter(number);
        }
        return after(number).get(0);
    }

    private synchronized void addEmptyAfter(long number) throws IOException {
        if (after(number).isEmpty()) {
            long file = newFile();
            disk.create(Segment.fileName(file)).close();
            addSpare(file, 0);
        }
    }

    /** Lists a new file, whose bytes are synced, at the journal's end. */
    public synchronized void addSpare(long file, int bytes) throws IOException {
        disk.syncDirectory();
        List<Segment> segments = new ArrayList<>(segments());
        appendSpare(segments, file, bytes);
        switchTo(segments, reclaimedAt());
    }

    /** Unlists segments that the index, durable up to {@code checkpoint}, does not need. Some return as spares. */
    public synchronized void drop(List<Segment> dropped, List<Segment> recycled, Location checkpoint)
            throws IOException {
        List<Segment> segments = without(dropped);
        recycled.forEach(segment -> appendSpare(segments, segment.file(), segment.bytes()));
        switchTo(segments, checkpoint);
    }

    /** Lists a new file, whose bytes are synced, in the place of the segments that it was compacted from. */
    public synchronized void replace(List<Segment> run, Segment compacted, Location checkpoint) throws IOException {
        disk.syncDirectory();
        List<Segment> segments = without(run);
        segments.add(compacted);
        segments.sort(Comparator.comparingLong(Segment::number));
        switchTo(segments, checkpoint);
    }

    private List<Segment> without(List<Segment> unwanted) {
        Set<Long> numbers = new HashSet<>();
        unwanted.forEach(segment -> numbers.add(segment.number()));
        List<Segment> segments = new ArrayList<>(segments());
        segments.removeIf(segment -> numbers.contains(segment.number()));
        return segments;
    }

    private void appendSpare(List<Segment> segments, long file, int bytes) {
        long last = segments.isEmpty() ? 0 : segments.get(segments.size() - 1).number();
        segments.add(Segment.unwritten(last + 1, file, bytes, disk));
    }

    private void switchTo(List<Segment> segments, Location reclaimedAt) throws IOException {
        var next = new Manifest(identity(), nextFile.get(), reclaimedAt, List.copyOf(segments));
        next.write(disk);
        manifest = next;
    }
}
