/**
 * Carries a connection's requests and responses, over TCP, TLS or inside the JVM, and replaces a link that is lost.
 *
 * <p>Threads: one lock, in {@link dev.lanner.client.link.Exchange}, guards a connection's whole state, and is never held
 * during I/O. A thread that has something to send writes it, and a thread that waits reads the socket itself. Two
 * daemons cover the rest: the keeper rings alarms, writes what was left and reconnects, and the reader (TCP only) reads
 * when nobody else does. The reader never writes, so a blocked write cannot stop it. Every wait for the application's
 * own code goes through {@link dev.lanner.client.link.WaitGraph}.
 */
@NullMarked
package dev.lanner.client.link;

import org.jspecify.annotations.NullMarked;
