package dev.lanner.manager.network;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Request;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a socket's bytes into requests. Netty's decoders would keep the whole buffer of the last read for the sake of a
 * few bytes at its end, which is too much for thousands of links.
 */
final class RequestDecoder {
    /** Room for a hello with the longest name and password. */
    static final int EARLY_BYTES_MAX = 8 * 1024;

    /** The start of a frame. */
    private @Nullable ByteBuf unfinished;

    private int frameBytes;
    private boolean welcomed;
    private int earlyBytes;

    boolean isWelcomed() {
        return welcomed;
    }

    void welcomed() {
        welcomed = true;
    }

    /** The size of the frame that has begun, or 0 if none has told it. */
    int frameBytes() {
        return frameBytes;
    }

    int missingBytes() {
        return unfinished == null ? 0 : frameBytes - unfinished.readableBytes();
    }

    /** Spares a large frame the copies of growing by steps. */
    void makeRoom(int bytes) {
        if (unfinished != null && unfinished.capacity() < bytes) {
            unfinished.capacity(bytes);
        }
    }

    /** Takes over the buffer, and adds the requests that are now whole. Those before a bad frame are added too. */
    void decode(ByteBuf read, List<Request> requests) {
        ByteBuf earlier = unfinished;
        ByteBuf in = earlier == null ? read : earlier;
        unfinished = null;
        try {
            if (earlier != null) {
                earlier.writeBytes(read);
            }
            int used = cut(in.nioBuffer(), requests);
            if (used == 0 && earlier != null) {
                unfinished = earlier.retain();
            } else if (in.skipBytes(used).isReadable()) {
                unfinished = in.alloc().ioBuffer(in.readableBytes()).writeBytes(in);
            }
        } finally {
            read.release();
            if (earlier != null) {
                earlier.release();
            }
        }
    }

    void discard() {
        if (unfinished != null) {
            unfinished.release();
            unfinished = null;
        }
        frameBytes = 0;
    }

    /** Returns how many bytes the whole frames had. */
    private int cut(ByteBuffer bytes, List<Request> requests) {
        int start = bytes.position();
        int end = bytes.limit();
        var decoder = new Decoder(bytes);
        frameBytes = 0;
        while (bytes.remaining() >= Integer.BYTES) {
            int size = Integer.BYTES + Frame.checkLength(bytes.getInt(bytes.position()), Frame.REQUEST_BYTES_MAX);
            if (!welcomed && earlyBytes + size > EARLY_BYTES_MAX) {
                throw new LannerException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Before its welcome a client may send %d bytes, which is the limit, but this one announced %d."
                                .formatted(EARLY_BYTES_MAX, earlyBytes + size));
            }
            if (bytes.remaining() < size) {
                frameBytes = size;
                break;
            }
            earlyBytes += welcomed ? 0 : size;
            bytes.limit(bytes.position() + size);
            decoder.skip(Integer.BYTES);
            Request request = Request.read(decoder);
            if (bytes.hasRemaining()) {
                throw Decoder.malformed("a frame has " + bytes.remaining() + " bytes too many");
            }
            requests.add(request);
            bytes.limit(end);
        }
        return bytes.position() - start;
    }
}
