/**
 * Servers that do nothing but the socket writes and flushes that a workload needs, to show what the machine allows.
 *
 * <p>Threads: {@code FloorServer} has one for each connection, and {@code BranchServer} one in all. Clients have none.
 */
@NullMarked
package dev.lanner.benchmark.floor;

import org.jspecify.annotations.NullMarked;
