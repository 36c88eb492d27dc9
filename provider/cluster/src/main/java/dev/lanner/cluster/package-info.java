/**
 * Makes several servers one queue manager. The leader runs the engine, and every member keeps a store.
 *
 * <p>Owns: who belongs to the cluster, and when this server may run the engine.
 * <p>Threads: {@code lanner-cluster} starts and stops the store, Ratis and the engine, and {@code lanner-enrolment} makes
 * the calls that wait for other members. Any thread may connect to a
 * {@link dev.lanner.cluster.ClusterMember}, and the member port's threads answer the other members.
 */
@NullMarked
package dev.lanner.cluster;

import org.jspecify.annotations.NullMarked;
