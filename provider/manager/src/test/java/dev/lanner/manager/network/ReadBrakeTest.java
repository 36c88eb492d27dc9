package dev.lanner.manager.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Endpoint;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import org.junit.jupiter.api.Test;

class ReadBrakeTest {
    private int reads;

    @Test
    void tlsCannotAskForMoreWhileTheClientDoesNotRead() {
        try (var tls = new ServerTls(Endpoint.loopback(0).withTls(), null)) {
            var channel = new EmbeddedChannel(new Socket(), new ReadBrake());
            channel.pipeline().addLast(tls.newHandler(channel));
            channel.config().setAutoRead(false);
            reads = 0;
            channel.pipeline().fireChannelReadComplete();
            assertThat(reads).isOne();

            channel.unsafe().outboundBuffer().setUserDefinedWritability(1, false);
            channel.pipeline().fireChannelReadComplete();
            assertThat(reads).isOne();

            channel.config().setAutoRead(true);
            assertThat(reads).isEqualTo(2);
        }
    }

    private final class Socket extends ChannelOutboundHandlerAdapter {
        @Override
        public void read(ChannelHandlerContext context) {
            reads++;
        }
    }
}
