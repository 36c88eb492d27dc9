/**
 * Sorted tables in one H2 MVStore file that lives on a {@link dev.lanner.manager.store.disk.Disk}.
 *
 * <p>Owns: the index file and every setting of H2. Knows nothing of what the rows mean.
 * <p>Threads: only the store's thread.
 */
@NullMarked
package dev.lanner.manager.store.h2;

import org.jspecify.annotations.NullMarked;
