package dev.lanner.manager.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Endpoint;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DoorwayTest implements Doorway.Visitor {
    private final List<String> events = new ArrayList<>();
    private final ServerTls tls = new ServerTls(Endpoint.loopback(0).withTls(), null);

    @AfterEach
    void stop() {
        tls.close();
    }

    @Test
    void handshakeHasTenSecondsHoweverItTrickles() throws Exception {
        EmbeddedChannel channel = open(tls);
        channel.writeInbound(Unpooled.wrappedBuffer(new byte[] {0x16, 3, 3, 1, 0}));
        pass(channel, 9_999);
        channel.writeInbound(Unpooled.wrappedBuffer(new byte[1]));
        assertThat(events).isEmpty();

        pass(channel, 1);
        assertThat(events).singleElement().asString().contains("10 s", "TLS handshake");
    }

    @Test
    void plainLinkIsTheEnginesFromItsFirstByte() throws Exception {
        EmbeddedChannel channel = open(null);
        channel.writeInbound(Unpooled.wrappedBuffer(new byte[1]));
        pass(channel, 60_000);
        assertThat(events).containsExactly("entered");

        pass(open(null), 10_000);
        assertThat(events).last().asString().contains("10 s", "first byte");
    }

    @Test
    void handshakeHasALimitOfBytes() throws Exception {
        EmbeddedChannel channel = open(tls);
        channel.writeInbound(Unpooled.wrappedBuffer(new byte[] {0x16}));
        assertThat(events).isEmpty();

        channel.writeInbound(Unpooled.wrappedBuffer(new byte[Doorway.HANDSHAKE_BYTES_MAX]));
        assertThat(events).singleElement().asString().contains("32768 bytes");
    }

    @Override
    public void enter(boolean encrypted, String certifiedUser) {
        events.add("entered");
    }

    @Override
    public void refuse(LannerException cause) {
        events.add(cause.getMessage());
    }

    @Override
    public void refuseCertificate(LannerException cause) {
        refuse(cause);
    }

    @Override
    public boolean isRefused() {
        return events.stream().anyMatch(event -> !event.equals("entered"));
    }

    @Override
    public boolean isWelcomed() {
        return false;
    }

    private EmbeddedChannel open(ServerTls certificates) throws Exception {
        var channel = new EmbeddedChannel();
        channel.freezeTime();
        channel.pipeline().addLast(new Doorway(this, certificates)).fireChannelActive();
        return channel;
    }

    private static void pass(EmbeddedChannel channel, long millis) {
        channel.advanceTimeBy(millis, TimeUnit.MILLISECONDS);
        channel.runScheduledPendingTasks();
    }
}
