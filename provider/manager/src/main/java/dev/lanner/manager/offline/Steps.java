package dev.lanner.manager.offline;

/** Told how far long work has come. It is called very often. */
public interface Steps {
    Steps UNSEEN = (step, done, total) -> {};

    /** The step is a title, such as "Reading the journal". */
    void show(String step, long done, long total);
}
