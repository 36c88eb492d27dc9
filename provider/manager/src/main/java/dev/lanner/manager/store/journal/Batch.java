package dev.lanner.manager.store.journal;

import java.nio.ByteBuffer;

/**
 * A batch that matches its checksum. Its bytes are valid until its reader reads again.
 *
 * @param payload positioned at the payload, in a buffer whose positions are indexes into its array
 * @param shift added to a position in {@code payload}, gives the offset in the file
 * @param span the bytes from its start to the next batch
 * @param last whether it ends its segment
 */
public record Batch(ByteBuffer payload, int shift, int span, boolean last) {
    /** A buffer that has grown up to this size, as for the parts of large messages, is used again. */
    static final int REUSED_BYTES_MAX = 1024 * 1024;
}
