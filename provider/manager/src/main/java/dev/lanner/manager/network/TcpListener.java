package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.manager.driver.Supervisor;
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
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Accepts clients on one port. Off loopback it needs users, and has TLS. */
public final class TcpListener implements AutoCloseable {
    private static final WriteBufferWaterMark CONGESTION = new WriteBufferWaterMark(512 * 1024, 1024 * 1024);

    private final Endpoint endpoint;
    private final @Nullable ServerTls tls;
    private final EventLoopGroup loop;
    private final InetSocketAddress address;

    /** {@code folder} is where it keeps a certificate that it makes. */
    public TcpListener(Endpoint endpoint, Supervisor supervisor, @Nullable Path folder, Audit audit) {
        this.endpoint = endpoint;
        InetAddress host = resolve(endpoint.host());
        if (!host.isLoopbackAddress() && !supervisor.hasUsers()) {
            throw noUsers(endpoint.host(), folder);
        }
        tls = endpoint.tls() || !host.isLoopbackAddress() ? new ServerTls(endpoint, folder) : null;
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
                        var decoder = new RequestDecoder();
                        var link = new TcpLink(channel, decoder, supervisor, shared);
                        channel.pipeline().addLast(new ReadBrake(), new Doorway(link, tls), decoder, link);
                    }
                })
                .bind(host, endpoint.port())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw cannotBind(endpoint, host, bound.cause());
        }
        address = (InetSocketAddress) bound.channel().localAddress();
    }

    public InetSocketAddress address() {
        return address;
    }

    /** The URL for clients. It pins a certificate that the queue manager made itself. */
    public String url(Supplier<String> machineName) {
        String host = address.getAddress().isAnyLocalAddress() ? machineName.get() : endpoint.host();
        String options = "";
        if (tls != null && endpoint.certificate() == null) {
            options = "?pin=" + Certificates.pin(tls.certificate());
        } else if (tls != null && !Certificates.hosts(tls.certificate()).contains(host)) {
            host = Certificates.hosts(tls.certificate()).stream()
                    .filter(name -> !name.contains("*"))
                    .findFirst()
                    .orElse(host);
        }
        return (tls == null ? "lanner://" : "lanners://")
                + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + address.getPort()
                + options;
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
        if (tls != null) {
            tls.close();
        }
    }

    private static InetAddress resolve(String host) {
        try {
            return host.equals(Endpoint.LOOPBACK)
                    ? InetAddress.getLoopbackAddress()
                    : InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException e) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot listen on %s: the host is unknown. For all interfaces, use 0.0.0.0."
                            .formatted(Quoted.of(host)),
                    e);
        }
    }

    private static LannerException noUsers(String host, @Nullable Path folder) {
        String url = folder == null ? "URL" : "lanner:embedded:" + folder;
        if (!url.matches("[\\w:/.-]+")) { // A name that a shell would act on is not offered for pasting.
            url = url.matches("[^$`!%\"\\p{Cntrl}]+") ? '"' + url + '"' : "lanner:embedded:DIR";
        }
        return new LannerException(
                ErrorCode.NOT_ALLOWED,
                ("Cannot listen on %s: there are no users, so anyone on the network could get in. Run 'lanner user add NAME"
                                + " --admin --password-stdin --url %s', and then start again.")
                        .formatted(host, url));
    }

    private static LannerException cannotBind(Endpoint endpoint, InetAddress host, Throwable cause) {
        String start =
                "Cannot listen on port %d of %s: %s. ".formatted(endpoint.port(), endpoint.host(), cause.getMessage());
        return isOwn(host)
                ? new LannerException(
                        ErrorCode.PORT_IN_USE, start + "Stop the program that uses it, or choose another port.", cause)
                : new LannerException(
                        ErrorCode.INVALID_ARGUMENT,
                        start + "Name an address of this machine, or 0.0.0.0 for all of them.",
                        cause);
    }

    private static boolean isOwn(InetAddress host) {
        try {
            return host.isLoopbackAddress()
                    || host.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(host) != null;
        } catch (SocketException unknown) {
            return true;
        }
    }
}
