package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Request;
import dev.lanner.manager.driver.Port;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One link's way from its socket to the engine. It stops reading while the store is behind, while a large frame waits at
 * the {@link InputGate}, and while the client does not read.
 */
final class Inbound implements InputGate.Sender {
    final RequestDecoder decoder;

    private final Channel channel;
    private final LoopState loop;
    private final StallWatch stall;
    private long bytesRead;
    private boolean hasPlace;
    private boolean waitingForStore;
    private boolean writeFailed;
    private boolean ended;

    // The callbacks are called only later.
    @SuppressWarnings("NullAway")
    Inbound(Channel channel, LoopState loop, Consumer<LannerException> drop) {
        this.channel = channel;
        this.loop = loop;
        decoder = new RequestDecoder(loop::scratch);
        channel.config().setRecvByteBufAllocator(new ReadSize(this::readBytesMax));
        stall = new StallWatch(channel.eventLoop(), () -> hasPlace && !waitingForStore, () -> bytesRead, () -> {
            if (loop.gate.hasLine()) {
                drop.accept(stalled());
            }
        });
    }

    /** Takes over the buffer. Throws at a bad frame, after passing on those before it. */
    void read(ByteBuf bytes, Port port) {
        int count = bytes.readableBytes();
        bytesRead += count;
        List<Request> requests = new ArrayList<>();
        try {
            decoder.decode(bytes, requests);
        } finally {
            if (!requests.isEmpty()) {
                port.receive(requests);
                loop.endTurnSoon(port);
            }
        }
        loop.countRead(count);
        if (!waitingForStore && port.mustSlowDown(requests)) {
            setWaitingForStore(true);
            port.whenCaughtUp(() -> loop.later(this::storeCaughtUp));
        }
        if (!waitingForStore && !requests.isEmpty()) {
            leaveGate();
        }
        readOn();
    }

    @Override
    public void admitted(int bytes) {
        hasPlace = true;
        decoder.makeRoom(bytes);
        stall.start();
        updateReading();
    }

    /** After a failed write Netty never calls the channel writable again, and only a read finds the link's end. */
    void writeFailed() {
        writeFailed = true;
        loop.later(this::updateReading);
    }

    void updateReading() {
        channel.config().setAutoRead(!waitingForStore && !needsPlace() && (channel.isWritable() || writeFailed));
    }

    void end() {
        ended = true;
        decoder.discard();
        setWaitingForStore(false);
        leaveGate();
    }

    /** A frame keeps its place until the store has dealt with it. */
    private void storeCaughtUp() {
        if (!ended) {
            setWaitingForStore(false);
            leaveGate();
            readOn();
        }
    }

    private void readOn() {
        if (!waitingForStore && needsPlace()) {
            loop.gate.ask(this, decoder.frameBytes() + ReadSize.BYTES_MAX);
        }
        updateReading();
    }

    private boolean needsPlace() {
        return !hasPlace && decoder.frameBytes() > InputGate.SMALL_BYTES;
    }

    private void leaveGate() {
        hasPlace = false;
        loop.gate.leave(this);
    }

    private void setWaitingForStore(boolean waiting) {
        if (waiting != waitingForStore) {
            waitingForStore = waiting;
            loop.gate.countWaitingForStore(waiting ? 1 : -1);
        }
    }

    private int readBytesMax() {
        return loop.gate.isBusy()
                ? Math.max(InputGate.SMALL_BYTES, hasPlace ? decoder.missingBytes() : 0)
                : ReadSize.BYTES_MAX;
    }

    private static LannerException stalled() {
        return new LannerException(
                ErrorCode.UNAVAILABLE,
                ("The client stopped for %d s in the middle of a large message while others were waiting to send. The"
                                + " message was not stored, and is sent again when the client reconnects.")
                        .formatted(StallWatch.SECONDS));
    }
}
