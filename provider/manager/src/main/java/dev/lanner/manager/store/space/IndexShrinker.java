package dev.lanner.manager.store.space;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.index.Index;

/** Cuts a sparse index file down, one checkpoint at a time, for as long as that gains something. */
public final class IndexShrinker {
    /** H2 lets go of a chunk only some commits after its last use, so a round without gain is not yet the end. */
    private static final int ROUNDS = 8;

    private final Index index;
    private final int smallEnoughBytes;
    private int roundsLeft = ROUNDS;
    private long smallestBytes = Long.MAX_VALUE;

    public IndexShrinker(Index index, StoreOptions options) {
        this.index = index;
        smallEnoughBytes = options.segmentBytes() / 8;
    }

    /** The index has changed, so there may be something to gain again. */
    public void startOver() {
        roundsLeft = ROUNDS;
        smallestBytes = Long.MAX_VALUE;
    }

    /** Returns false if it has written nothing. */
    public boolean step() {
        if (roundsLeft == 0 || index.file.bytes() <= smallEnoughBytes || !index.file.isSparse()) {
            return false;
        }
        index.file.evacuateEnd();
        index.checkpoint();
        roundsLeft = index.file.bytes() < smallestBytes ? ROUNDS : roundsLeft - 1;
        smallestBytes = Math.min(smallestBytes, index.file.bytes());
        return true;
    }
}
