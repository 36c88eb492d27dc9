/**
 * What a client and a queue manager say to each other. {@code docs/protocol.md} gives the rules.
 *
 * <p>Threads: frames are immutable, and nobody changes an array after putting it in one, so the in-process transport
 * passes them without a copy.
 */
@NullMarked
package dev.lanner.core.wire;

import org.jspecify.annotations.NullMarked;
