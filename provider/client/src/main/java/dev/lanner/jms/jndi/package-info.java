/**
 * Gives connection factories, queues and topics to programs that look them up in JNDI. It connects to nothing.
 *
 * <p>Threads: any.
 */
@NullMarked
package dev.lanner.jms.jndi;

import org.jspecify.annotations.NullMarked;
