/**
 * Everything that touches Apache Ratis, which elects the leader, orders the batches and changes the membership.
 *
 * <p>Owns: Ratis's log and its trimming.
 * <p>Threads: Ratis's own. Any thread may call a {@link dev.lanner.cluster.raft.RaftNode}.
 */
@NullMarked
package dev.lanner.cluster.raft;

import org.jspecify.annotations.NullMarked;
