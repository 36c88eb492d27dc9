/**
 * Makes disk use follow live data: it drops and compacts segments, keeps spares ready, and watches the free space.
 *
 * <p>Owns: the choice of what to reclaim, and the files that a backup has yet to read.
 * <p>Threads: only the store's thread, though any may ask {@link dev.lanner.manager.store.space.Room}.
 */
@NullMarked
package dev.lanner.manager.store.space;

import org.jspecify.annotations.NullMarked;
