/**
 * The commands that send, read, move, export and import messages. They are no API.
 *
 * <p>Threads: the main thread.
 */
@NullMarked
package dev.lanner.server.messages;

import org.jspecify.annotations.NullMarked;
