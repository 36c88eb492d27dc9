/**
 * Runs each row on each provider, in JVMs of that provider's own.
 *
 * <p>Owns: the command line, child processes and scratch folders. It sends no messages itself.
 * <p>Threads: the main thread, and one for each child that only reads its output.
 */
@NullMarked
package dev.lanner.benchmark;

import org.jspecify.annotations.NullMarked;
