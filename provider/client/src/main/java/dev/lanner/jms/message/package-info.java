/**
 * Jakarta Messaging's messages and destinations, and their translation to and from bytes. Knows nothing of sessions.
 *
 * <p>Threads: a message or a property bag belongs to one thread at a time, even for reading, because it decodes itself
 * on demand. Everything else is immutable.
 */
@NullMarked
package dev.lanner.jms.message;

import org.jspecify.annotations.NullMarked;
