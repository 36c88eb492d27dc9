/**
 * What the journal comes to: where each entry, body and item is, and how much of each segment is still needed.
 *
 * <p>Owns: the meaning of the index's rows, and checkpoints. All of it can be rebuilt from the journal.
 * <p>Threads: only the store's thread, but for the counts of {@link dev.lanner.manager.store.index.Indexer}.
 */
@NullMarked
package dev.lanner.manager.store.index;

import org.jspecify.annotations.NullMarked;
