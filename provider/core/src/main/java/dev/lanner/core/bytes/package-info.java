/**
 * The field encodings that messages, frames and journal records share.
 *
 * <p>Threads: an encoder or decoder belongs to one thread at a time.
 */
@NullMarked
package dev.lanner.core.bytes;

import org.jspecify.annotations.NullMarked;
