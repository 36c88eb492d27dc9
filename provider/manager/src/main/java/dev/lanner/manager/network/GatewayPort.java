package dev.lanner.manager.network;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Gateway;
import dev.lanner.manager.driver.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Binds a port for other code in this JVM to serve. */
public final class GatewayPort implements Gateway {
    private static final int BACKLOG = 1024;
    private static final int TOKEN_LENGTH_MIN = 16;

    private final Site site;
    private final Host manager;
    private final @Nullable Path folder;
    private final Supplier<String> machineName;
    private final ServerSocketChannel channel;
    private final int port;

    public GatewayPort(Endpoint endpoint, Host manager, @Nullable Path folder, Supplier<String> machineName) {
        this.manager = manager;
        this.folder = folder;
        this.machineName = machineName;
        site = Site.of(endpoint, manager, folder);
        try {
            channel = bind(new InetSocketAddress(site.host(), endpoint.port()));
        } catch (IOException e) {
            site.close();
            throw site.cannotBind(e);
        }
        port = channel.socket().getLocalPort();
    }

    @Override
    public ServerSocketChannel channel() {
        return channel;
    }

    @Override
    public String authority() {
        return site.authority(port, machineName);
    }

    @Override
    public List<String> hostNames() {
        List<String> names = new ArrayList<>(site.certifiedHosts());
        names.add(site.endpoint().host());
        if (!site.host().isLoopbackAddress()) {
            names.add(machineName.get());
        }
        return names;
    }

    @Override
    public boolean isEncrypted() {
        return site.tls() != null;
    }

    @Override
    public SSLEngine newEngine() {
        return requireNonNull(site.tls()).newEngine();
    }

    @Override
    public @Nullable String certifiedUser(SSLSession session) {
        return requireNonNull(site.tls()).certifiedUser(session);
    }

    @Override
    public boolean hasUsers() {
        return manager.hasUsers();
    }

    @Override
    public String keptToken(String file, String fresh) {
        if (folder == null) {
            return fresh;
        }
        Path path = folder.resolve(file);
        try {
            if (Files.notExists(path)) {
                SecretFile.write(folder, file, (fresh + "\n").getBytes(US_ASCII));
            }
            // Leaves out a byte order mark, the zeros of UTF-16 and the line's end, in case someone has edited it.
            String token = new String(Files.readAllBytes(path), US_ASCII).replaceAll("[^!-~]", "");
            if (token.length() < TOKEN_LENGTH_MIN) {
                throw new LannerException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The token in %s has %d characters, but needs at least %d. Delete the file to get a new one."
                                .formatted(path, token.length(), TOKEN_LENGTH_MIN));
            }
            return token;
        } catch (IOException e) {
            throw new LannerException(ErrorCode.STORE_FAILED, "Cannot keep a token in %s: %s.".formatted(path, e), e);
        }
    }

    @Override
    public void close() {
        try (site) {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            return channel.bind(address, BACKLOG);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }
}
