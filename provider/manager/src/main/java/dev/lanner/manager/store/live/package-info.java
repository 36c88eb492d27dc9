/**
 * An open store: it appends and flushes records, answers queries, and shares the store's thread among the chores.
 *
 * <p>Owns: the folder's lock, and every part that has to be closed.
 * <p>Threads: it starts none. {@link dev.lanner.manager.store.live.Store} says who may call what.
 */
@NullMarked
package dev.lanner.manager.store.live;

import org.jspecify.annotations.NullMarked;
