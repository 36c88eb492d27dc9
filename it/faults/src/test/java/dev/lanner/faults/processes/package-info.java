/**
 * Real servers and a real client process that are killed, stopped, traced, starved of disk or left to run.
 *
 * <p>{@link dev.lanner.faults.processes.Workload} is the client. It tells each step on its standard output, and the
 * test's {@link dev.lanner.faults.processes.Ledger}, which outlives every kill, judges them.
 *
 * <p>Threads: each sender and receiver of the workload has its own. In the test, one thread feeds the ledger.
 */
package dev.lanner.faults.processes;
