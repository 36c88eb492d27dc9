/**
 * MSMQ's programming model, shaped after .NET's {@code System.Messaging}, on top of {@link dev.lanner.client}. It holds
 * no rule of the queue manager. Start at {@link dev.lanner.msmq.MessageQueue}; {@code docs/message-queue.md} is the manual.
 *
 * <p>Owns: the connections that queue objects share, and the sessions that their calls borrow.
 * <p>Threads: queues and transactions are thread-safe. A message, a cursor or an enumerator belongs to one thread at a
 * time. Each listener, and each asynchronous call that waits, has a thread of its own.
 */
@NullMarked
package dev.lanner.msmq;

import org.jspecify.annotations.NullMarked;
