/**
 * An ordered, checksummed log of bytes: batches in segment files, and a manifest that lists the files.
 *
 * <p>Owns: the manifest, the segments and their recovery. Knows nothing of what a batch holds.
 * <p>Threads: any thread may use {@link dev.lanner.manager.store.journal.JournalWriter} and
 * {@link dev.lanner.manager.store.journal.Catalog}. The rest belongs to the store's thread.
 */
@NullMarked
package dev.lanner.manager.store.journal;

import org.jspecify.annotations.NullMarked;
