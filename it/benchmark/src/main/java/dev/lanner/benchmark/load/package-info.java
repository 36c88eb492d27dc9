/**
 * The measuring code, which is the same for every provider and runs in the client's JVM.
 *
 * <p>Owns: the traffic, the clock and the check that every message arrived exactly once.
 * <p>Threads: a sender or receiver belongs to one thread. The ledger is shared.
 */
@NullMarked
package dev.lanner.benchmark.load;

import org.jspecify.annotations.NullMarked;
