package dev.lanner.manager.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import java.util.function.IntSupplier;

/** Sizes a link's reads as Netty does, under a ceiling that may change with each. */
final class ReadSize extends AdaptiveRecvByteBufAllocator {
    /** Netty's own ceiling. */
    static final int BYTES_MAX = 64 * 1024;

    /** Netty's own number for a socket. */
    private static final int READS_IN_A_ROW = 16;

    private final IntSupplier ceiling;

    ReadSize(IntSupplier ceiling) {
        this.ceiling = ceiling;
        maxMessagesPerRead(READS_IN_A_ROW);
    }

    @Override
    @SuppressWarnings("deprecation") // It is what the method has to return.
    public Handle newHandle() {
        return new DelegatingHandle(super.newHandle()) {
            @Override
            public ByteBuf allocate(ByteBufAllocator allocator) {
                return allocator.ioBuffer(Math.min(guess(), ceiling.getAsInt()));
            }
        };
    }
}
