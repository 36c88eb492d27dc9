/**
 * The commands that show and change queues, topics, peers, XA branches and the queue manager. They are no API.
 *
 * <p>Threads: the main thread.
 */
@NullMarked
package dev.lanner.server.admin;

import org.jspecify.annotations.NullMarked;
