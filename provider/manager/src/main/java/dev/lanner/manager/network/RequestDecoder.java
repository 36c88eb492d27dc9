package dev.lanner.manager.network;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Request;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a socket's bytes into requests. Netty's decoders would keep the whole buffer of the last read for the sake of a
 * few bytes at its end, which is too much for thousands of links.
 */
final class RequestDecoder {
    /** Room for a hello with the longest name and password. */
    static final int EARLY_BYTES_MAX = 8 * 1024;

    private final IntFunction<byte[]> scratch;

    /** The start of a frame. */
    private @Nullable ByteBuf unfinished;

    private int frameBytes;
    private boolean welcomed;
    private int earlyBytes;

    /** @param scratch lends an array of at least a given size, until its next call */
    RequestDecoder(IntFunction<byte[]> scratch) {
        this.scratch = scratch;
    }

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
        try {
            if (unfinished != null && read.readableBytes() < missingBytes()) {
                unfinished.writeBytes(read);
                return;
            }
            int earlier = unfinished == null ? 0 : unfinished.readableBytes();
            int end = earlier + read.readableBytes();
            byte[] bytes = scratch.apply(end);
            if (unfinished != null) {
                unfinished.readBytes(bytes, 0, earlier);
            }
            read.readBytes(bytes, earlier, end - earlier);
            discard();
            int used = cut(bytes, end, requests);
            if (used < end) {
                unfinished = read.alloc().ioBuffer(end - used).writeBytes(bytes, used, end - used);
            }
        } finally {
            read.release();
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
    private int cut(byte[] bytes, int end, List<Request> requests) {
        int start = 0;
        while (end - start >= Integer.BYTES) {
            int size = Frame.sizeAt(bytes, start, Frame.REQUEST_BYTES_MAX);
            if (!welcomed && earlyBytes + size > EARLY_BYTES_MAX) {
                throw new LannerException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Before its welcome a client may send %d bytes, which is the limit, but this one announced %d."
                                .formatted(EARLY_BYTES_MAX, earlyBytes + size));
            }
            if (end - start < size) {
                frameBytes = size;
                break;
            }
            earlyBytes += welcomed ? 0 : size;
            var frame = new Decoder(bytes, start + Integer.BYTES, start + size);
            Request request = Request.read(frame);
            if (frame.remaining() > 0) {
                throw Decoder.malformed("a frame has " + frame.remaining() + " bytes too many");
            }
            requests.add(request);
            start += size;
        }
        return start;
    }
}
