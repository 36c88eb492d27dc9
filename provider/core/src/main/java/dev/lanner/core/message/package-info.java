/**
 * The bytes of a message, which the sender encodes once and nobody changes. {@code docs/message-format.md} draws them.
 *
 * <p>Threads: nothing here has state that changes, so any thread may use it.
 */
@NullMarked
package dev.lanner.core.message;

import org.jspecify.annotations.NullMarked;
