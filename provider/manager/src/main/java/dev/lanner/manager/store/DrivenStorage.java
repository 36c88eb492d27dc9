package dev.lanner.manager.store;

import dev.lanner.manager.store.disk.Disk;

/** A storage as the driver sees it. After one failure every call that would touch a disk fails. */
public interface DrivenStorage extends Storage {
    /** Where it is on this machine. */
    Disk disk();

    /** What it held when it was opened. */
    Contents contents();

    /** Makes every record appended so far survive the end of this process, though not yet a power cut. */
    void write();

    /** Makes every record appended so far durable, and returns the position up to which all are. */
    long flush();

    /** Does one short slice of background work, queries first, and returns whether more is ready. */
    boolean work();

    /** To be called once a second. */
    void tick();

    /** Flushes and lets go. Waiting queries are not answered. */
    void close();

    /** Lets go without writing what is pending. */
    void abandon();
}
