/**
 * What the command line and the HTTP API both do on top of the client, so that neither has rules of its own.
 *
 * <p>Threads: each object belongs to the thread that made it, but a {@code BatchReader} lends its source to one of its own.
 */
@NullMarked
package dev.lanner.operations;

import org.jspecify.annotations.NullMarked;
