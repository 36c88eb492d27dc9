package dev.lanner.client;

import dev.lanner.client.link.SocketTransport;
import dev.lanner.client.link.TcpDialer;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.PeerLines;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
    public Line to(String url) {
        return new SocketLine(parse(url));
    }

    private static final class SocketLine implements Line {
        private final LannerUrl url;
        private final Socket socket = new Socket();
        private volatile @Nullable SocketTransport transport;

        SocketLine(LannerUrl url) {
            this.url = url;
        }

        @Override
        public void connect() throws IOException {
            SocketTransport open = new TcpDialer(url.servers(), url.tls()).dial(socket, ATTEMPT_MAX);
            transport = open;
            if (socket.isClosed()) {
                close();
                throw new IOException("the link was given up");
            }
            if (!isEncrypted() && !open.isLoopback()) {
                throw new LannerException(
                        ErrorCode.TLS_FAILED,
                        url.address()
                                + " is not on loopback, so nothing was sent to it. Give the peer a lanners:// URL.");
            }
        }

        @Override
        public boolean isEncrypted() {
            return url.tls() != null;
        }

        @Override
        public void write(List<Request> requests) throws IOException {
            Objects.requireNonNull(transport).write(requests);
        }

        @Override
        public boolean read(List<Response> responses, int waitMillis) throws IOException {
            return Objects.requireNonNull(transport).read(responses, waitMillis);
        }

        @Override
        public void close() {
            SocketTransport.close(socket);
            SocketTransport open = transport;
            if (open != null) {
                open.close();
            }
        }
    }
}
