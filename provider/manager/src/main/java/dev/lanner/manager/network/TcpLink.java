package dev.lanner.manager.network;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.driver.Host;
import dev.lanner.manager.driver.Port;
import dev.lanner.manager.engine.delivery.Backlog;
import dev.lanner.manager.engine.security.Entrance;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One TCP connection, from its arrival to its end. {@link Inbound} and {@link Outbound} carry its frames. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close ends in channelInactive.
final class TcpLink extends ChannelInboundHandlerAdapter implements Backlog.Transport, Lobby.Guest, Doorway.Visitor {
    private static final System.Logger LOG = System.getLogger(TcpLink.class.getName());

    private final Channel channel;
    private final InetAddress address;
    private final Host manager;
    private final LoopState loop;
    private final Inbound inbound;
    private final Outbound outbound;
    private @Nullable Port port;
    private boolean refused;

    // The two directions call this link only later.
    @SuppressWarnings("NullAway")
    TcpLink(SocketChannel channel, Host manager, LoopState loop) {
        this.channel = channel;
        this.manager = manager;
        this.loop = loop;
        address = channel.remoteAddress().getAddress();
        inbound = new Inbound(channel, loop, this::refuse);
        outbound = new Outbound(channel, loop, this::welcomed, this::refuse);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        loop.lobby.enter(this);
    }

    @Override
    public InetAddress address() {
        return address;
    }

    @Override
    public void enter(boolean encrypted, @Nullable String certifiedUser) {
        if (refused) {
            return;
        }
        try {
            port = manager.connect(
                    this,
                    Entrance.network(address.getHostAddress(), address.isLoopbackAddress(), encrypted, certifiedUser));
            outbound.comesFrom(port);
            loop.endTurnSoon(port);
        } catch (LannerException e) {
            dismiss(e);
        }
    }

    @Override
    public void refuse(LannerException cause) {
        if (!refused) {
            loop.refusals.closed(address, cause);
            dismiss(cause);
        }
    }

    @Override
    public void refuseCertificate(LannerException cause) {
        loop.refusals.badCertificate(address);
        refuse(cause);
    }

    @Override
    public boolean isWelcomed() {
        return inbound.decoder.isWelcomed();
    }

    @Override
    public boolean isRefused() {
        return refused;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        var bytes = (ByteBuf) message;
        if (port == null || refused) {
            bytes.release();
            return;
        }
        try {
            inbound.read(bytes, port);
        } catch (LannerException badFrame) {
            refuse(badFrame);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        loop.later(inbound::updateReading); // This can be called from within a write, and so from within the engine.
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelOutputShutdownEvent) {
            inbound.writeFailed();
        }
        context.fireUserEventTriggered(event);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        refused = true; // A handshake may still end.
        loop.lobby.leave(this);
        inbound.end();
        if (port != null) {
            port.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException || cause.getCause() instanceof IOException) {
            closed("The socket failed.");
        } else {
            LOG.log(System.Logger.Level.ERROR, "Closed the link from " + channel.remoteAddress(), cause);
            closed("The link failed.");
        }
    }

    @Override
    public void receive(List<Response> responses) {
        outbound.add(responses);
    }

    @Override
    public void closed(String cause) {
        loop.later(() -> {
            outbound.write();
            channel.close();
        });
    }

    private void welcomed() {
        inbound.decoder.welcomed();
        loop.lobby.leave(this);
    }

    private void dismiss(LannerException cause) {
        refused = true;
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (port != null) {
            port.dismiss(cause);
        } else if (tls != null && !tls.handshakeFuture().isSuccess()) {
            // Nothing can be said within a handshake, and the handler would wait for its end before it closed.
            loop.later(() -> {
                ChannelHandlerContext first = channel.pipeline().firstContext();
                if (first != null) {
                    first.close();
                }
            });
        } else {
            loop.later(() -> receive(List.of(new Response.Dismissed(cause.code(), cause.getMessage()))));
            closed(cause.getMessage());
        }
    }
}
