package dev.lanner.manager.store.journal;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;

/** Words the refusal of a store whose confirmed bytes are not as they were written. */
final class Damage {
    private Damage() {}

    static LannerException of(Disk disk, String file, String finding) {
        return new LannerException(
                ErrorCode.STORE_DAMAGED,
                "The store in " + disk.describe() + " is damaged: " + file + " " + finding
                        + ". The files were left as they are. Restore the folder from a backup.");
    }

    static LannerException at(Disk disk, Segment segment, int offset) {
        return of(disk, segment.fileName(), "has no valid batch at offset " + offset + ", where one was flushed");
    }
}
