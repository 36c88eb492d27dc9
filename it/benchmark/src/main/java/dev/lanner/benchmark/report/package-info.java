/**
 * Keeps the raw results, judges them against each row's goal, and writes the tables and the chart.
 *
 * <p>Threads: the benchmark's main thread.
 */
@NullMarked
package dev.lanner.benchmark.report;

import org.jspecify.annotations.NullMarked;
