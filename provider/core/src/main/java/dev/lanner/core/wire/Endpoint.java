package dev.lanner.core.wire;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.KeyFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a queue manager serves other processes.
 *
 * @param host a name or address of this machine, or 0.0.0.0 for all of them
 * @param port 0 takes a free one
 * @param tls whether loopback has TLS too. It is always on off loopback, and when a file is given
 * @param certificate without one, the queue manager makes its own, and its URL pins it
 * @param clientAuthority PEM certificates. A client certificate that one of them issued logs in as its common name
 */
public record Endpoint(
        String host,
        int port,
        boolean tls,
        @Nullable KeyFiles certificate,
        @Nullable Path clientAuthority) {
    public static final String LOOPBACK = "localhost";

    public Endpoint {
        if (port < 0 || port > 65_535) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "A port must be from 0 to 65535, but was " + port + ".");
        }
        if (host.isBlank()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "The host to listen on is empty. For all interfaces, use 0.0.0.0.");
        }
        tls |= certificate != null || clientAuthority != null;
    }

    public static Endpoint on(String host, int port) {
        return new Endpoint(host, port, false, null, null);
    }

    public static Endpoint loopback(int port) {
        return on(LOOPBACK, port);
    }

    public Endpoint withTls() {
        return new Endpoint(host, port, true, certificate, clientAuthority);
    }

    public Endpoint withCertificate(KeyFiles files) {
        return new Endpoint(host, port, true, files, clientAuthority);
    }

    public Endpoint withClientAuthority(Path file) {
        return new Endpoint(host, port, true, certificate, file);
    }
}
