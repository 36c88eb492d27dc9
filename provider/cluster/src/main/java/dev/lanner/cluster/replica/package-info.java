/**
 * This member's copy of the store, and the way of the leader's records into it.
 *
 * <p>Owns: the store's files. Knows nothing of Ratis.
 * <p>Threads: one at a time applies batches, and {@code lanner-replica} flushes and indexes them.
 */
@NullMarked
package dev.lanner.cluster.replica;

import org.jspecify.annotations.NullMarked;
