/**
 * The connections that a server pools and enlists. Each is one session on the link that its URL and login share.
 *
 * <p>Threads: any thread may call anything. No lock is held while the server's listeners run.
 */
@NullMarked
package dev.lanner.ra.outbound;

import org.jspecify.annotations.NullMarked;
