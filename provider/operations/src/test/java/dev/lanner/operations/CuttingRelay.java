package dev.lanner.operations;

import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes bytes to a port on loopback, and cuts the link each time that so many have gone one way or the other. */
final class CuttingRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final AtomicInteger cuts = new AtomicInteger();
    private final int port;
    private final int bytesPerLink;
    private final int linksMax;

    /** After the last link it refuses connections. */
    CuttingRelay(int port, int bytesPerLink, int linksMax) throws IOException {
        this.port = port;
        this.bytesPerLink = bytesPerLink;
        this.linksMax = linksMax;
        inBackground(this::accept);
    }

    Connector connector(String timeout) {
        return new Connector(LannerUrl.parse("lanner://%s:%d?timeout=%s"
                .formatted(listener.getInetAddress().getHostAddress(), listener.getLocalPort(), timeout)));
    }

    int cuts() {
        return cuts.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept() {
        try (listener) {
            for (int link = 0; link < linksMax; link++) {
                Socket near = listener.accept();
                var far = new Socket("localhost", port);
                var left = new AtomicInteger(bytesPerLink + link * 7_919); // So that each cut falls in another step.
                inBackground(() -> pass(near, far, left));
                inBackground(() -> pass(far, near, left));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void pass(Socket from, Socket to, AtomicInteger left) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[4096];
            for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
                if (left.addAndGet(-count) < 0) {
                    cuts.incrementAndGet();
                    return;
                }
                to.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException cut) {
            // By the other direction.
        }
    }

    private static void inBackground(Runnable work) {
        var thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }
}
