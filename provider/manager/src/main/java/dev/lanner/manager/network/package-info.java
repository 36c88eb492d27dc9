/**
 * Carries frames between TCP connections and the engine, and owns TLS and the limits on links that have not logged in.
 *
 * <p>Threads: one Netty event loop reads and writes every socket. Any thread may hand it responses. With TLS,
 * another thread does the handshakes' arithmetic and watches for renewed certificates.
 */
@NullMarked
package dev.lanner.manager.network;

import org.jspecify.annotations.NullMarked;
