package dev.lanner.web.call;

import dev.lanner.core.wire.Gateway;
import dev.lanner.core.wire.Visitor;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;

/** The socket under a request, of which the servlet API says too little. */
final class Wire {
    private final ConnectionMetaData connection;
    private final EndPoint endPoint;
    private boolean spoiled;

    Wire(HttpServletRequest request) {
        connection = ServletContextRequest.getServletContextRequest(request).getConnectionMetaData();
        endPoint = connection.getConnection().getEndPoint();
    }

    /** Headers such as {@code X-Forwarded-For} are the caller's own word, and count for nothing. */
    Visitor visitor(Gateway gateway) {
        EndPoint.SslSessionData tls = endPoint.getSslSessionData();
        return new Visitor(
                ((InetSocketAddress) connection.getRemoteSocketAddress()).getAddress(),
                tls != null,
                tls == null ? null : gateway.certifiedUser(tls.sslSession()));
    }

    /** Jetty does not read while a request runs, so only a read of our own finds that the other end has closed. */
    boolean isClosed() {
        try {
            int read = endPoint.fill(BufferUtil.allocate(1));
            spoiled |= read > 0;
            return read < 0;
        } catch (IOException reset) {
            return true;
        }
    }

    /** Whether {@link #isClosed} has eaten into a later request, so that the connection must end after this answer. */
    boolean isSpoiled() {
        return spoiled;
    }

    Scheduler.Task closeAfter(Duration time) {
        return connection.getConnector().getScheduler().schedule(endPoint::close, time);
    }

    void close() {
        endPoint.close();
    }
}
