package dev.lanner.manager.network;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.driver.Port;
import dev.lanner.manager.driver.Supervisor;
import dev.lanner.manager.engine.security.Entrance;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** One TCP connection. It stops reading while its client sends faster than the store writes, or does not read. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class TcpLink extends SimpleChannelInboundHandler<RequestDecoder.Batch>
        implements Link.Receiver, Lobby.Guest, Doorway.Visitor {
    private static final System.Logger LOG = System.getLogger(TcpLink.class.getName());
    private static final int WRITE_BYTES = 128 * 1024;

    private final Channel channel;
    private final InetAddress address;
    private final RequestDecoder decoder;
    private final Supervisor supervisor;
    private final LoopState loop;

    /** Responses from any thread pass through here, so that they keep their order. Guarded by this link. */
    private List<Response> outgoing = new ArrayList<>();

    private @Nullable Port port;
    private boolean waitingForStore;
    private boolean writeFailed;
    private boolean refused;

    TcpLink(SocketChannel channel, RequestDecoder decoder, Supervisor supervisor, LoopState loop) {
        super(RequestDecoder.Batch.class);
        this.channel = channel;
        this.decoder = decoder;
        this.supervisor = supervisor;
        this.loop = loop;
        address = channel.remoteAddress().getAddress();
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
            port = supervisor.connect(
                    this,
                    Entrance.network(address.getHostAddress(), address.isLoopbackAddress(), encrypted, certifiedUser));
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
        return decoder.isWelcomed();
    }

    @Override
    public boolean isRefused() {
        return refused;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, RequestDecoder.Batch batch) {
        if (port == null) {
            return;
        }
        port.receive(batch.requests());
        loop.endTurnSoon(port);
        if (!waitingForStore && port.mustSlowDown(batch.requests())) {
            setWaitingForStore(true);
            port.whenCaughtUp(() -> later(() -> setWaitingForStore(false)));
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        // This can be called from within a write, and so from within the engine.
        later(() -> {
            updateReading();
            if (port != null) {
                port.setCongested(!channel.isWritable());
            }
        });
    }

    /** After a failed write Netty never calls the channel writable again, and only a read finds the link's end. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelOutputShutdownEvent) {
            writeFailed = true;
            later(this::updateReading);
        }
        context.fireUserEventTriggered(event);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        refused = true; // A handshake may still end.
        loop.lobby.leave(this);
        if (port != null) {
            port.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause.getCause() instanceof LannerException refusal) {
            refuse(refusal);
        } else if (cause instanceof IOException || cause.getCause() instanceof IOException) {
            closed("The socket failed.");
        } else {
            LOG.log(System.Logger.Level.ERROR, "Closed the link from " + channel.remoteAddress(), cause);
            closed("The link failed.");
        }
    }

    @Override
    public void receive(List<Response> responses) {
        boolean first;
        synchronized (this) {
            first = outgoing.isEmpty();
            outgoing.addAll(responses);
        }
        if (channel.eventLoop().inEventLoop()) {
            write();
        } else if (first) {
            later(this::write);
        }
    }

    @Override
    public void closed(String cause) {
        later(() -> {
            write();
            channel.close();
        });
    }

    private void dismiss(LannerException cause) {
        refused = true;
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (port != null) {
            port.dismiss(cause);
        } else if (tls != null && !tls.handshakeFuture().isSuccess()) {
            // Nothing can be said within a handshake, and the handler would wait for its end before it closed.
            later(() -> {
                ChannelHandlerContext first = channel.pipeline().firstContext();
                if (first != null) {
                    first.close();
                }
            });
        } else {
            later(() -> receive(List.of(new Response.Dismissed(cause.code(), cause.getMessage()))));
            closed(cause.getMessage());
        }
    }

    private void write() {
        List<Response> responses;
        synchronized (this) {
            responses = outgoing;
            outgoing = new ArrayList<>();
        }
        Encoder out = loop.emptyEncoder();
        for (int i = 0; i < responses.size(); i++) {
            if (responses.get(i) instanceof Response.Welcome) {
                decoder.welcomed();
                loop.lobby.leave(this);
            }
            responses.get(i).writeWithLength(out);
            if (out.size() >= WRITE_BYTES || i == responses.size() - 1) {
                ByteBuf bytes = channel.alloc().ioBuffer(out.size()).writeBytes(out.array(), 0, out.size());
                channel.writeAndFlush(bytes);
                out.clear();
            }
        }
    }

    private void setWaitingForStore(boolean waiting) {
        waitingForStore = waiting;
        updateReading();
    }

    private void updateReading() {
        channel.config().setAutoRead(!waitingForStore && (channel.isWritable() || writeFailed));
    }

    private void later(Runnable action) {
        try {
            channel.eventLoop().execute(action);
        } catch (RejectedExecutionException stopped) {
            LOG.log(System.Logger.Level.DEBUG, "The listener has stopped, and closed this link itself.");
        }
    }
}
