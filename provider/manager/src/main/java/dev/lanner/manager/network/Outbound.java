package dev.lanner.manager.network;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.driver.Port;
import dev.lanner.manager.engine.delivery.Backlog;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOutboundBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One link's way from the engine to its socket. It tells the link's {@link Backlog} what has left. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in channelInactive.
final class Outbound {
    private static final int WRITE_BYTES = 128 * 1024;

    private final Channel channel;
    private final LoopState loop;
    private final Runnable onWelcome;
    private final StallWatch stall;

    /** Responses from any thread pass through here, so that they keep their order. Guarded by this. */
    private List<Response> outgoing = new ArrayList<>();

    private @Nullable Port port;
    private int unfinishedWrites;
    private long bytesWritten;

    // The callbacks are called only later.
    @SuppressWarnings("NullAway")
    Outbound(Channel channel, LoopState loop, Runnable onWelcome, Consumer<LannerException> drop) {
        this.channel = channel;
        this.loop = loop;
        this.onWelcome = onWelcome;
        stall = new StallWatch(channel.eventLoop(), () -> unfinishedWrites > 0, this::progress, () -> {
            if (port != null && port.backlog().isCrowded()) {
                drop.accept(stalled());
            }
        });
    }

    void comesFrom(Port source) {
        port = source;
    }

    /** For any thread. */
    void add(List<Response> responses) {
        boolean first;
        synchronized (this) {
            first = outgoing.isEmpty();
            outgoing.addAll(responses);
        }
        if (channel.eventLoop().inEventLoop()) {
            write();
        } else if (first) {
            loop.later(this::write);
        }
    }

    void write() {
        List<Response> responses;
        synchronized (this) {
            responses = outgoing;
            outgoing = new ArrayList<>();
        }
        Encoder out = loop.emptyEncoder();
        long weight = 0;
        for (int i = 0; i < responses.size(); i++) {
            Response response = responses.get(i);
            if (response instanceof Response.Welcome) {
                onWelcome.run();
            }
            response.writeWithLength(out);
            weight += Backlog.weightOf(response);
            if (out.size() >= WRITE_BYTES || i == responses.size() - 1) {
                write(out, weight);
                out.clear();
                weight = 0;
            }
        }
    }

    private void write(Encoder out, long weight) {
        int bytes = out.size();
        ChannelFuture written =
                channel.writeAndFlush(channel.alloc().ioBuffer(bytes).writeBytes(out.array(), 0, bytes));
        if (written.isDone()) {
            left(weight);
            return;
        }
        unfinishedWrites++;
        stall.start();
        written.addListener(done -> {
            unfinishedWrites--;
            bytesWritten += bytes;
            left(weight);
        });
    }

    private void left(long weight) {
        if (port != null && port.backlog().remove(weight)) {
            loop.endTurnSoon(port);
        }
    }

    /** Counts part of a write too, so that a slow line does not pass for a stalled one. */
    private long progress() {
        ChannelOutboundBuffer waiting = channel.unsafe().outboundBuffer();
        return bytesWritten + (waiting == null ? 0 : waiting.currentProgress());
    }

    private static LannerException stalled() {
        return new LannerException(
                ErrorCode.UNAVAILABLE,
                ("The client read nothing for %d s while the queue manager was short of memory for unsent messages."
                                + " Those that it held go back to their queues.")
                        .formatted(StallWatch.SECONDS));
    }
}
