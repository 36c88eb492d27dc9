package dev.lanner.client.link;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.tls.Renewing;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Starts TLS on the links to one URL. They share a context, so that their sessions resume, until a file changes. */
public final class ClientTls {
    private final TlsOptions options;
    private @Nullable Renewing<SSLContext> context;

    public ClientTls(TlsOptions options) {
        this.options = options;
    }

    /** Throws {@link ErrorCode#TLS_FAILED} for what trying again would not mend. */
    TlsStreams start(Socket socket, String host, int port, Duration patience) throws IOException {
        SSLEngine engine = context().createSSLEngine(host.replaceAll("[\\[\\]]", ""), port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(new String[] {Certificates.PROTOCOL});
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        var streams = new TlsStreams(socket, engine);
        try {
            streams.shakeHands(System.nanoTime() + patience.toNanos());
            return streams;
        } catch (SSLException e) {
            throw new LannerException(
                    ErrorCode.TLS_FAILED,
                    "TLS with the queue manager at %s:%d failed: %s."
                            .formatted(
                                    host, port, String.valueOf(e.getMessage()).replaceFirst("^\\(\\w+\\) ", "")),
                    e);
        }
    }

    private synchronized SSLContext context() {
        if (context == null) {
            KeyFiles own = options.certificate();
            List<Path> files = Stream.concat(
                            Stream.of(options.trust(), options.trustPasswordFile())
                                    .filter(Objects::nonNull),
                            own == null ? Stream.empty() : own.paths().stream())
                    .toList();
            context = new Renewing<>(files, this::newContext);
        } else {
            context.renew();
        }
        return context.current();
    }

    private SSLContext newContext() throws GeneralSecurityException, IOException {
        KeyFiles own = options.certificate();
        SSLContext made = SSLContext.getInstance(Certificates.PROTOCOL);
        made.init(
                own == null ? null : Identity.read(own).keyManagers(),
                new TrustManager[] {new ServerCheck(options)},
                null);
        return made;
    }
}
