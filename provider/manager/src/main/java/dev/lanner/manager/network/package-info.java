/**
 * Carries frames between TCP connections and the engine, and owns TLS, the limits on links that have not logged in,
 * and the bound on what has been read but not yet stored.
 *
 * <p>Threads: one Netty event loop reads and writes every socket. Any thread may hand it responses. With TLS,
 * another thread does the handshakes' arithmetic and watches for renewed certificates.
 */
@NullMarked
package dev.lanner.manager.network;

import org.jspecify.annotations.NullMarked;
