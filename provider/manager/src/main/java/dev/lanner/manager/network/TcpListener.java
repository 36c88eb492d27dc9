package dev.lanner.manager.network;

import dev.lanner.core.tls.Certificates;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.manager.driver.Host;
import dev.lanner.manager.engine.security.Audit;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Accepts clients on one port. */
public final class TcpListener implements AutoCloseable {
    private static final WriteBufferWaterMark CONGESTION = new WriteBufferWaterMark(512 * 1024, 1024 * 1024);

    private final Site site;
    private final EventLoopGroup loop;
    private final InetSocketAddress address;

    /** {@code folder} is where it keeps a certificate that it makes. */
    public TcpListener(Endpoint endpoint, Host manager, @Nullable Path folder, Audit audit) {
        site = Site.of(endpoint, manager, folder);
        ServerTls tls = site.tls();
        loop = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("lanner-network", true), NioIoHandler.newFactory());
        var shared = new LoopState(loop, audit);
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, CONGESTION)
                // A failed write must not discard the acknowledgements that a dying client has already sent.
                .childOption(ChannelOption.AUTO_CLOSE, false)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {

                        var link = new TcpLink(channel, manager, shared);
                        channel.pipeline().addLast(new ReadBrake(), new Doorway(link, tls), link);
                    }
                })
                .bind(site.host(), endpoint.port())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw site.cannotBind(bound.cause());
        }
        address = (InetSocketAddress) bound.channel().localAddress();
    }

    public InetSocketAddress address() {
        return address;
    }

    /** The URL for clients. It pins a certificate that the queue manager made itself. */
    public String url(Supplier<String> machineName) {
        ServerTls tls = site.tls();
        return (tls == null ? "lanner://" : "lanners://")
                + site.authority(address.getPort(), machineName)
                + (tls != null && site.endpoint().certificate() == null
                        ? "?pin=" + Certificates.pin(tls.certificate())
                        : "");
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
        site.close();
    }
}
