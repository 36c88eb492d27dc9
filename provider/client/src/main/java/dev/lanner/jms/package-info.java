/**
 * Jakarta Messaging on top of {@link dev.lanner.client}. It holds the specification's rules and knows no wire format.
 * Start at {@link dev.lanner.jms.LannerConnectionFactory}; {@code docs/jms.md} is the manual. The resource adapter
 * enters only through {@link dev.lanner.jms.ContainerConnection}.
 *
 * <p>Threads: factories and connections are thread-safe. A session or context, with all that it makes, belongs to one
 * thread at a time, but any thread may close it. Message listeners, completion listeners, the exception listener
 * and each connection consumer run on a thread of their own, which keeps the JVM alive.
 */
@NullMarked
package dev.lanner.jms;

import org.jspecify.annotations.NullMarked;
