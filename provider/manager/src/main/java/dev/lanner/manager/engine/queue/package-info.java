/**
 * Queues and what becomes of their messages: order, delay, expiry, retry, poison and purge.
 *
 * <p>Owns: which messages are in memory, and which must be read from the store. Knows nothing of clients.
 * <p>Threads: only the thread that drives the engine.
 */
@NullMarked
package dev.lanner.manager.engine.queue;

import org.jspecify.annotations.NullMarked;
