package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;

import dev.lanner.benchmark.row.Row;

/** Says when a transaction is due: after each batch, and at the end. */
public final class Commits {
    private final int batch;
    private int uncommitted;

    public Commits(Row row) {
        batch = row.number(BATCH);
    }

    public boolean dueAfter(int number) {
        boolean due = batch > 0 && (++uncommitted == batch || Messaging.isEnd(number));
        if (due) {
            uncommitted = 0;
        }
        return due;
    }
}
