/**
 * The {@code lanner} command line: a thin face on the client and the queue manager, with no rules of its own. This
 * package starts it and runs {@code lanner server}. The other commands are in the packages below, and share {@code cli}.
 *
 * <p>Threads: the main thread, and a shutdown hook that stops the server.
 */
@NullMarked
package dev.lanner.server;

import org.jspecify.annotations.NullMarked;
