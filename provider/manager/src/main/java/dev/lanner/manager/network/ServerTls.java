package dev.lanner.manager.network;

import dev.lanner.core.tls.Certificates;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.tls.Renewing;
import dev.lanner.core.wire.Endpoint;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** A port's certificates. Its thread watches their files and does the handshakes' arithmetic, so messages go on. */
final class ServerTls implements AutoCloseable {
    private static final long RENEWAL_SECONDS = 1;

    private final Renewing<Setup> setup;
    private final ScheduledThreadPoolExecutor thread;

    private record Setup(
            SSLContext context,
            X509Certificate certificate,
            @Nullable ClientCheck clients) {}

    /** With no files, the key lasts as long as this does. */
    @SuppressWarnings("FutureReturnValueIgnored") // A renewal logs its own failures.
    ServerTls(Endpoint endpoint, @Nullable KeyFiles keys) {
        Path authority = endpoint.clientAuthority();
        List<Path> files = new ArrayList<>(keys == null ? List.of() : keys.paths());
        if (authority != null) {
            files.add(authority);
        }
        if (keys == null) {
            Identity temporary = OwnCertificate.temporary();
            setup = new Renewing<>(files, () -> setUp(temporary, authority));
        } else {
            setup = new Renewing<>(files, () -> setUp(Identity.read(keys), authority));
        }
        thread = new ScheduledThreadPoolExecutor(1, new DefaultThreadFactory("lanner-tls", true));
        thread.setRemoveOnCancelPolicy(true);
        thread.scheduleWithFixedDelay(setup::renew, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
    }

    X509Certificate certificate() {
        return setup.current().certificate();
    }

    SSLEngine newEngine() {
        Setup current = setup.current();
        SSLEngine engine = current.context().createSSLEngine();
        engine.setUseClientMode(false);
        engine.setEnabledProtocols(new String[] {Certificates.PROTOCOL});
        engine.setWantClientAuth(current.clients() != null);
        return engine;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Adding a listener returns the same future.
    SslHandler newHandler(Channel channel) {
        var handler = new SslHandler(newEngine(), task -> {
            // Or clients that start a handshake and leave would pile up work faster than it is done.
            Future<?> queued = thread.submit(task);
            channel.closeFuture().addListener(closed -> queued.cancel(false));
        });
        handler.setHandshakeTimeoutMillis(0); // The doorway has a limit that names itself.
        return handler;
    }

    @Nullable
    String certifiedUser(SSLSession session) {
        ClientCheck clients = setup.current().clients();
        return clients == null ? null : clients.user(session);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private static Setup setUp(Identity identity, @Nullable Path authority)
            throws GeneralSecurityException, IOException {
        ClientCheck clients = authority == null ? null : new ClientCheck(Certificates.trusting(authority, null));
        SSLContext context = SSLContext.getInstance(Certificates.PROTOCOL);
        context.init(
                identity.keyManagers(), clients == null ? new TrustManager[0] : new TrustManager[] {clients}, null);
        return new Setup(context, identity.certificate(), clients);
    }
}
