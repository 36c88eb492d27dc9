/**
 * Carries frames between TCP connections and the engine.
 *
 * <p>Threads: one Netty event loop reads and writes every socket. Any thread may hand it responses.
 */
@NullMarked
package dev.lanner.manager.network;

import org.jspecify.annotations.NullMarked;
