/**
 * The blocking client that every programming interface stands on: connections, sessions, consumers and administration.
 * Messages are bytes here, and failures are {@link dev.lanner.core.error.LannerException}s. Start at
 * {@link dev.lanner.client.Connector}.
 *
 * <p>Threads: any thread may call anything, though a consumer serves one at a time. The mutable fields of a connection's
 * objects are guarded by its {@link dev.lanner.client.link.Exchange}. A session with listeners has a thread for them.
 */
@NullMarked
package dev.lanner.client;

import org.jspecify.annotations.NullMarked;
