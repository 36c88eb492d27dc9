/**
 * The few file operations that the store needs, over a folder or over memory.
 *
 * <p>Threads: any thread may call, even an interrupted one, and an interrupt closes nothing.
 */
@NullMarked
package dev.lanner.manager.store.disk;

import org.jspecify.annotations.NullMarked;
