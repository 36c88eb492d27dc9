/**
 * What all commands share: the options of {@code lanner} itself, the way to the queue manager, and the terminal. They are no API.
 *
 * <p>Threads: the main thread.
 */
@NullMarked
package dev.lanner.server.cli;

import org.jspecify.annotations.NullMarked;
