/**
 * Runs real application servers, and queue managers, as child processes.
 *
 * <p>Owns: each server's folder, loopback ports and processes. Lanner gets into a server only through the script in
 * {@code resource-adapter/setup}.
 *
 * <p>Threads: one at a time starts and stops a server; any may read its log or call it.
 */
@NullMarked
package dev.lanner.servers;

import org.jspecify.annotations.NullMarked;
