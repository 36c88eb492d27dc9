package dev.lanner.manager.store.space;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import java.io.IOException;

/** A file that only takes room, and is given up when another program has taken the last of the disk. */
public final class Ballast {
    static final String FILE = Disk.PREFIX + "ballast";

    final int bytes;
    private final Disk disk;
    private boolean inPlace;
    private long freeBytesAtTick = Long.MAX_VALUE;

    /** Comes first at an opening, which may need the room. */
    public Ballast(Disk disk, StoreOptions options) throws IOException {
        this.disk = disk;
        bytes = options.segmentBytes() / 2;
        dropIfNeeded(disk.freeBytes());
        inPlace = disk.list().contains(FILE) && disk.size(FILE) >= bytes;
    }

    boolean isInPlace() {
        return inPlace;
    }

    void filled() {
        inPlace = true;
    }

    /** Waits until the free space has stopped falling, or the program that is filling the disk would take this too. */
    void tick() throws IOException {
        long freeBytes = disk.freeBytes();
        if (inPlace && freeBytes >= freeBytesAtTick) {
            dropIfNeeded(freeBytes);
        }
        freeBytesAtTick = freeBytes;
    }

    private void dropIfNeeded(long freeBytes) throws IOException {
        if (freeBytes < bytes) {
            disk.delete(FILE);
            inPlace = false;
        }
    }
}
