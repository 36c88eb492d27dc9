/**
 * The embeddable queue manager. {@link dev.lanner.manager.QueueManager} is its API; the sub-packages are not.
 *
 * <p>Threads: any thread may call it.
 */
@NullMarked
package dev.lanner.manager;

import org.jspecify.annotations.NullMarked;
