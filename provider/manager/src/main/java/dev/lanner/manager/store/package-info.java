/**
 * Keeps bodies, entries and items on disk: a journal that is the truth, and an H2 index that follows it.
 *
 * <p>Owns: the data folder. Knows nothing of queues, consumers or time.
 * <p>Threads: it starts none. {@link dev.lanner.manager.store.Store} says who may call what.
 */
@NullMarked
package dev.lanner.manager.store;

import org.jspecify.annotations.NullMarked;
