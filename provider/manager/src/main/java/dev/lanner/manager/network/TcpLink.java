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
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** One TCP connection. It stops reading while its client sends faster than the store writes, or does not read. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class TcpLink extends SimpleChannelInboundHandler<RequestDecoder.Batch> implements Link.Receiver {
    private static final System.Logger LOG = System.getLogger(TcpLink.class.getName());
    private static final int WRITE_BYTES = 128 * 1024;

    private final Channel channel;
    private final Supervisor supervisor;
    private final LoopState loop;

    /** Responses from any thread pass through here, so that they keep their order. Guarded by this link. */
    private List<Response> outgoing = new ArrayList<>();

    private @Nullable Port port;
    private boolean waitingForStore;

    TcpLink(Channel channel, Supervisor supervisor, LoopState loop) {
        super(RequestDecoder.Batch.class);
        this.channel = channel;
        this.supervisor = supervisor;
        this.loop = loop;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        try {
            port = supervisor.connect(this, Entrance.network("127.0.0.1", true, false, null));
            loop.endTurnSoon(port);
        } catch (LannerException e) {
            receive(List.of(new Response.Dismissed(e.code(), e.getMessage())));
            closed(e.getMessage());
        }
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

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (port != null) {
            port.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause.getCause() instanceof LannerException refusal && port != null) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Closed the link from {0}. {1}",
                    channel.remoteAddress(),
                    refusal.getMessage());
            port.dismiss(refusal);
        } else if (cause instanceof IOException) {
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

    private void write() {
        List<Response> responses;
        synchronized (this) {
            responses = outgoing;
            outgoing = new ArrayList<>();
        }
        Encoder out = loop.emptyEncoder();
        for (int i = 0; i < responses.size(); i++) {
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
        channel.config().setAutoRead(!waitingForStore && channel.isWritable());
    }

    private void later(Runnable action) {
        try {
            channel.eventLoop().execute(action);
        } catch (RejectedExecutionException stopped) {
            LOG.log(System.Logger.Level.DEBUG, "The listener has stopped, and closed this link itself.");
        }
    }
}
