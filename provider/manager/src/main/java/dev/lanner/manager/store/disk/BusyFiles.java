package dev.lanner.manager.store.disk;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Windows will not rename or delete a file while a virus scanner or an indexer has it open, which is soon over. */
record BusyFiles(Duration patience) {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** A rename or a deletion. */
    interface Attempt {
        void make() throws IOException;
    }

    void outwait(Attempt attempt) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            try {
                attempt.make();
                return;
            } catch (FileSystemException refusal) { // Java has no class of its own for a sharing violation.
                if (refusal instanceof NoSuchFileException || System.nanoTime() - deadline >= 0) {
                    throw refusal;
                }
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }
}
