package dev.lanner.manager.store.journal;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;

/** Words the refusal of a store whose confirmed bytes are not as they were written. */
public final class Damage {
    private Damage() {}

    static LannerException of(Disk disk, String file, String finding) {
        return of(disk, file + " " + finding + ".");
    }

    public static LannerException of(Disk disk, String sentence) {
        return new LannerException(
                ErrorCode.STORE_DAMAGED,
                "The store in " + disk.describe() + " is damaged: " + sentence
                        + " The files were left as they are. Restore a backup, or stop the queue manager and save what can be read with 'lanner store salvage --data "
                        + disk.describe() + " --to NEW-FOLDER'.");
    }

    /** For bytes that match their checksum, but that no Lanner can have written. */
    public static LannerException unreadable(Disk disk, String what, RuntimeException failure) {
        String finding = failure instanceof LannerException ? failure.getMessage() : "Reading it gave " + failure + ".";
        String message = of(disk, what + " matches its checksum, but makes no sense. " + finding)
                .getMessage();
        return new LannerException(ErrorCode.STORE_DAMAGED, message, failure);
    }

    static LannerException at(Disk disk, Segment segment, int offset) {
        return of(disk, segment.fileName(), "has no valid batch at offset " + offset + ", where one was flushed");
    }
}
