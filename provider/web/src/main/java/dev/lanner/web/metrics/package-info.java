/**
 * A queue manager's figures, as Prometheus text and as MBeans. {@code Figures} defines each of them once for both.
 *
 * <p>Owns: one connection, the latest snapshot and the registered MBeans. It counts nothing itself, so messages pay nothing.
 *
 * <p>Threads: scrapers and JMX clients take snapshots on their own threads, one at a time. Only {@code lanner-metrics}
 * registers MBeans.
 */
@NullMarked
package dev.lanner.web.metrics;

import org.jspecify.annotations.NullMarked;
