/**
 * A server that does nothing but the socket writes and flushes that a workload needs, to show what the machine allows.
 *
 * <p>Threads: the server has one for each connection, on blocking sockets. The client has none of its own.
 */
@NullMarked
package dev.lanner.benchmark.floor;

import org.jspecify.annotations.NullMarked;
