package dev.lanner.client;

import dev.lanner.client.link.ClientTls;
import dev.lanner.client.link.SocketTransport;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.PeerLines;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Lends a queue manager the client's sockets and TLS, for its links to peers. Not for applications. */
public final class PeerDialing implements PeerLines {
    private static final Duration ATTEMPT_MAX = Duration.ofSeconds(10);

    static LannerUrl parse(String text) {
        LannerUrl url = LannerUrl.parse(text);
        if (url.kind() != LannerUrl.Kind.TCP) {
            throw new LannerException(
                    ErrorCode.INVALID_URL,
                    "A peer's URL starts with lanner:// or lanners://, but was " + url.address() + ".");
        }
        return url;
    }

    @Override
    public Line dial(String text) throws IOException {
        LannerUrl url = parse(text);
        SocketTransport socket = SocketTransport.connect(
                url.place(), url.port(), url.tls() == null ? null : new ClientTls(url.tls()), ATTEMPT_MAX);
        if (url.tls() == null && !socket.isLoopback()) {
            socket.close();
            throw new LannerException(
                    ErrorCode.TLS_FAILED,
                    url.address() + " is not on loopback, so nothing was sent to it. Give the peer a lanners:// URL.");
        }
        return new Line() {
            @Override
            public boolean isEncrypted() {
                return url.tls() != null;
            }

            @Override
            public void write(List<Request> requests) throws IOException {
                socket.write(requests);
            }

            @Override
            public void read(List<Response> responses, int waitMillis) throws IOException {
                socket.read(responses, waitMillis);
            }

            @Override
            public void close() {
                socket.close();
            }
        };
    }
}
