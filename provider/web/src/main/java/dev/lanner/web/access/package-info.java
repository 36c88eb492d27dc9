/**
 * Decides who a request is from, and lends it a connection with that login. The queue manager checks every password and
 * every right itself.
 *
 * <p>Owns: tokens, pages' sessions and the pooled connections. Knows nothing of Jetty or Javalin.
 * <p>Threads: any. No lock is held while the queue manager is called.
 */
@NullMarked
package dev.lanner.web.access;

import org.jspecify.annotations.NullMarked;
