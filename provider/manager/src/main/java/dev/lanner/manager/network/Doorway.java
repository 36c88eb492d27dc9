package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sees a link's raw bytes until its welcome: checks that both sides agree on TLS, and bounds the handshake. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close ends in channelInactive too.
final class Doorway extends ChannelInboundHandlerAdapter {
    static final int HANDSHAKE_BYTES_MAX = 32 * 1024;

    private static final int SECONDS_MAX = 10;

    /** Starts every TLS handshake, and no frame, whose length would be far too great. */
    private static final byte HANDSHAKE = 0x16;

    private final Visitor link;
    private final @Nullable ServerTls tls;
    private @Nullable Future<?> deadline;
    private int bytes;

    /** The link that is let in or turned away. */
    interface Visitor {
        /** Hands the link to the engine. */
        void enter(boolean encrypted, @Nullable String certifiedUser);

        void refuse(LannerException cause);

        void refuseCertificate(LannerException cause);

        boolean isRefused();

        boolean isWelcomed();
    }

    Doorway(Visitor link, @Nullable ServerTls tls) {
        this.link = link;
        this.tls = tls;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        String late = "The client took more than %d s, which is the limit, to %s."
                .formatted(SECONDS_MAX, tls == null ? "send its first byte" : "end the TLS handshake");
        deadline = context.executor()
                .schedule(
                        () -> link.refuse(new LannerException(ErrorCode.LIMIT_EXCEEDED, late)),
                        SECONDS_MAX,
                        TimeUnit.SECONDS);
        context.fireChannelActive();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        endDeadline();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf read = (ByteBuf) message;
        if (!read.isReadable() || link.isRefused()) {
            read.release();
            return;
        }
        if (link.isWelcomed()) {
            context.fireChannelRead(read);
            context.pipeline().remove(this);
            return;
        }
        boolean first = bytes == 0;
        bytes += read.readableBytes();
        if (first && (read.getByte(read.readerIndex()) == HANDSHAKE) != (tls != null)) {
            link.refuse(new LannerException(
                    ErrorCode.TLS_FAILED,
                    tls == null
                            ? "This port has no TLS, but the client started a handshake."
                            : "This port needs TLS. Use the lanners:// URL that 'lanner server' prints."));
        } else if (tls == null) {
            link.enter(false, null);
        } else if (bytes > HANDSHAKE_BYTES_MAX) { // Records without data, such as changes of keys, count too.
            link.refuse(new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The TLS handshake and the login have more than %d bytes, which is the limit."
                            .formatted(HANDSHAKE_BYTES_MAX)));
        } else if (first) {
            startTls(context, tls);
        }
        if (link.isRefused()) {
            read.release();
        } else {
            context.fireChannelRead(read);
            if (tls == null) {
                context.pipeline().remove(this);
            }
        }
    }

    private void endDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    private void startTls(ChannelHandlerContext context, ServerTls certificates) {
        SslHandler handler = certificates.newHandler(context.channel());
        handler.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                admit(certificates, handler);
            } else if (!(handshake.cause() instanceof ClosedChannelException)) {
                String cause = Quoted.of(String.valueOf(handshake.cause().getMessage()));
                link.refuse(new LannerException(ErrorCode.TLS_FAILED, "The TLS handshake failed: " + cause + "."));
            }
        });
        context.pipeline().addAfter(context.name(), null, handler);
    }

    private void admit(ServerTls certificates, SslHandler handler) {
        try {
            link.enter(true, certificates.certifiedUser(handler.engine().getSession()));
            endDeadline();
        } catch (LannerException e) {
            link.refuseCertificate(e);
        }
    }
}
