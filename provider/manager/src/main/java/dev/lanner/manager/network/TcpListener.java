package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.driver.Supervisor;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Accepts clients on a loopback port. */
public final class TcpListener implements AutoCloseable {
    private static final WriteBufferWaterMark CONGESTION = new WriteBufferWaterMark(512 * 1024, 1024 * 1024);

    private final EventLoopGroup loop;
    private final InetSocketAddress address;

    public TcpListener(int port, Supervisor supervisor) {
        if (port < 0 || port > 65_535) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "A port must be from 0 to 65535, but was " + port + ".");
        }
        var wanted = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        loop = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("lanner-network", true), NioIoHandler.newFactory());
        var shared = new LoopState(loop);
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, CONGESTION)
                // A failed write must not discard the acknowledgements that a dying client has already sent.
                .childOption(ChannelOption.AUTO_CLOSE, false)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new RequestDecoder(), new TcpLink(channel, supervisor, shared));
                    }
                })
                .bind(wanted)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new LannerException(
                    ErrorCode.PORT_IN_USE,
                    "Cannot listen on port %d: %s. Stop the program that uses it, or choose another port."
                            .formatted(port, bound.cause().getMessage()),
                    bound.cause());
        }
        address = (InetSocketAddress) bound.channel().localAddress();
    }

    public InetSocketAddress address() {
        return address;
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
