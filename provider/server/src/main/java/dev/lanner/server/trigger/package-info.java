/**
 * Runs a handler, a program or an HTTP call for each message that matches a rule of the server's settings file.
 *
 * <p>Owns: one connection to the queue manager, of which it is an ordinary client. Retries, poison and order are the
 * queue's own. Applications implement {@link dev.lanner.server.trigger.TriggerHandler}.
 *
 * <p>Threads: a trigger has one {@code Worker} thread for each action that may run at once, and they share its {@code
 * Source} and {@code Status}. Each call of a handler has a thread of its own, so that it can be given up on.
 */
@NullMarked
package dev.lanner.server.trigger;

import org.jspecify.annotations.NullMarked;
