/**
 * Queues, topics, groups and rights that a TOML file declares.
 *
 * <p>Promise: a key that the file gives is made so, and all else stays. The whole file is checked, by itself and then
 * against the queue manager, before the first change. No queue and no message is ever deleted.
 *
 * <p>Threads: {@link dev.lanner.operations.declare.Declarations} never changes. A plan belongs to the thread that made it.
 */
@NullMarked
package dev.lanner.operations.declare;

import org.jspecify.annotations.NullMarked;
