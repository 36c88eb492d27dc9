package dev.lanner.manager.network;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Request;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Cuts a socket's bytes into requests, and passes on those of each read as one {@link Batch}. */
final class RequestDecoder extends ByteToMessageDecoder {
    /** Room for a hello with the longest name and password. */
    static final int EARLY_BYTES_MAX = 8 * 1024;

    private boolean welcomed;
    private int earlyBytes;
    private boolean failed;

    record Batch(List<Request> requests) {}

    boolean isWelcomed() {
        return welcomed;
    }

    void welcomed() {
        welcomed = true;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (failed) {
            in.skipBytes(in.readableBytes());
            return;
        }
        List<Request> requests = new ArrayList<>();
        ByteBuffer bytes = in.nioBuffer();
        int end = bytes.limit();
        var decoder = new Decoder(bytes);
        try {
            while (bytes.remaining() >= Integer.BYTES) {
                int length = Frame.checkLength(bytes.getInt(bytes.position()), Frame.REQUEST_BYTES_MAX);
                if (!welcomed && earlyBytes + Integer.BYTES + length > EARLY_BYTES_MAX) {
                    throw new LannerException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "Before its welcome a client may send %d bytes, which is the limit, but this one announced %d."
                                    .formatted(EARLY_BYTES_MAX, earlyBytes + Integer.BYTES + length));
                }
                if (bytes.remaining() < Integer.BYTES + length) {
                    break;
                }
                earlyBytes += welcomed ? 0 : Integer.BYTES + length;
                decoder.skip(Integer.BYTES);
                bytes.limit(bytes.position() + length);
                Request request = Request.read(decoder);
                if (bytes.hasRemaining()) {
                    throw Decoder.malformed("a frame has " + bytes.remaining() + " bytes too many");
                }
                requests.add(request);
                bytes.limit(end);
            }
            in.skipBytes(in.readableBytes() - bytes.remaining());
        } catch (LannerException e) {
            failed = true;
            in.skipBytes(in.readableBytes());
            throw e;
        } finally {
            if (!requests.isEmpty()) {
                out.add(new Batch(requests));
            }
        }
    }
}
