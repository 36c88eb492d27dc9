package dev.lanner.manager.network;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;

/**
 * Keeps a link stopped while its client does not read. Netty's TLS handler asks for more whenever a read held no data, so
 * the answers to records such as changes of keys would pile up.
 */
final class ReadBrake extends ChannelOutboundHandlerAdapter {
    @Override
    public void read(ChannelHandlerContext context) {
        Channel channel = context.channel();
        if (channel.config().isAutoRead() || channel.isWritable()) {
            context.read();
        }
    }
}
