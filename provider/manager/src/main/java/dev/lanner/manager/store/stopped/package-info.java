/**
 * Reads a store that is not open, sound or damaged, and writes a new one from changes.
 *
 * <p>Owns: a scratch index, and the store that it writes. It never changes the one that it reads.
 * <p>Threads: each object belongs to the thread that made it.
 */
@NullMarked
package dev.lanner.manager.store.stopped;

import org.jspecify.annotations.NullMarked;
