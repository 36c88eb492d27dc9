package dev.lanner.core.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A message that is ready to be sent, in the parts in which it travels. The arrays are shared and never changed.
 *
 * @param head the first part, which has the headers and properties
 * @param requests what its properties ask for, so that a sender need not decode them again
 */
public record EncodedMessage(byte[] head, List<byte[]> laterParts, Requests requests) {
    /** A message travels and is stored in parts of at most this size. Headers and properties fit in the first. */
    public static final int PART_BYTES_MAX = 256 * 1024;

    public static EncodedMessage of(byte[] whole) {
        byte[] head = whole.length <= PART_BYTES_MAX ? whole : Arrays.copyOf(whole, PART_BYTES_MAX);
        return of(
                head,
                ByteBuffer.wrap(whole).position(head.length),
                MessageView.of(whole).requests());
    }

    /** Cuts what remains in a heap buffer into the later parts. */
    static EncodedMessage of(byte[] head, ByteBuffer rest, Requests requests) {
        List<byte[]> parts = new ArrayList<>();
        int end = rest.arrayOffset() + rest.limit();
        for (int at = end - rest.remaining(); at < end; ) {
            int length = Math.min(PART_BYTES_MAX, end - at);
            parts.add(Arrays.copyOfRange(rest.array(), at, at + length));
            at += length;
        }
        return new EncodedMessage(head, parts, requests);
    }

    /** For the headers and properties alone. */
    public MessageView headers() {
        return MessageView.of(head);
    }

    public long size() {
        long size = head.length;
        for (byte[] part : laterParts) {
            size += part.length;
        }
        return size;
    }

    public long bodyBytes() {
        return size() - headers().bodyOffset();
    }

    /** A copy of the whole message. */
    public byte[] joined() {
        var whole = ByteBuffer.allocate(Math.toIntExact(size())).put(head);
        laterParts.forEach(whole::put);
        return whole.array();
    }
}
