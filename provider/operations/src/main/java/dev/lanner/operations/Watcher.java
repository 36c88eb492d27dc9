package dev.lanner.operations;

/** Hears how long work is going, on the thread that does it. */
@FunctionalInterface
public interface Watcher {
    Watcher NONE = (done, skipped, total) -> true;

    /**
     * Returns false to stop the work. What is done stays done.
     *
     * @param total 0 if it is not known, as with a selector
     */
    boolean goesOn(long done, long skipped, long total);
}
