package dev.lanner.conformance;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A loopback relay that can lose what passes through it, stop reading, and cut its links. */
final class FaultyProxy implements AutoCloseable {
    /** What happens to the bytes going one way. */
    enum Flow {
        PASS,
        LOSE,
        /** They are not even read, so the sender's buffers fill. */
        STALL
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Link> links = new CopyOnWriteArrayList<>();
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicInteger roundTrips = new AtomicInteger();
    private final AtomicLong responseBytes = new AtomicLong();
    private volatile int targetPort;
    private volatile boolean refusing;

    FaultyProxy(int targetPort) throws IOException {
        this.targetPort = targetPort;
        Fixture.begin(() -> {
            while (!listener.isClosed()) {
                relay(listener.accept());
            }
        });
    }

    String url() {
        return "lanner://127.0.0.1:" + listener.getLocalPort();
    }

    /** Applies to the present links. Later ones pass everything. */
    void set(Flow requests, Flow responses) {
        for (Link link : links) {
            link.requests = requests;
            link.responses = responses;
        }
    }

    void awaitLostRequest() {
        await().until(() -> links.stream().anyMatch(link -> link.lostRequest));
    }

    int accepted() {
        return accepted.get();
    }

    /** How often a response has followed a request. */
    int roundTrips() {
        return roundTrips.get();
    }

    long responseBytes() {
        return responseBytes.get();
    }

    synchronized void cut() {
        links.forEach(Link::close);
    }

    /** Cuts the links, and closes each new one until {@link #up}. */
    synchronized void down() {
        refusing = true;
        cut();
    }

    /** Returns once a client has tried again, and so must have noticed. */
    void downAndNoticed() {
        down();
        int before = accepted();
        await().until(() -> accepted() > before);
    }

    void up() {
        refusing = false;
    }

    void upTo(int port) {
        targetPort = port;
        up();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }

    private synchronized void relay(Socket client) throws IOException {
        accepted.incrementAndGet();
        if (refusing) {
            client.close();
            return;
        }
        Link link = new Link(client, new Socket(InetAddress.getLoopbackAddress(), targetPort));
        links.add(link);
        Fixture.begin(() -> link.pump(link.client, link.server, true));
        Fixture.begin(() -> link.pump(link.server, link.client, false));
    }

    private final class Link {
        final Socket client;
        final Socket server;
        final CountDownLatch closed = new CountDownLatch(1);
        final AtomicBoolean asked = new AtomicBoolean();
        volatile Flow requests = Flow.PASS;
        volatile Flow responses = Flow.PASS;
        volatile boolean lostRequest;

        Link(Socket client, Socket server) {
            this.client = client;
            this.server = server;
        }

        void pump(Socket from, Socket to, boolean isRequests) throws IOException, InterruptedException {
            try {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[16 * 1024];
                for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                    if (asked.getAndSet(isRequests) && !isRequests) {
                        roundTrips.incrementAndGet();
                    }
                    responseBytes.addAndGet(isRequests ? 0 : count);
                    switch (isRequests ? requests : responses) {
                        case PASS -> to.getOutputStream().write(buffer, 0, count);
                        case LOSE -> lostRequest |= isRequests;
                        case STALL -> closed.await();
                    }
                }
            } finally {
                // The end of the stream is lost too, which leaves the other side with a half-open link.
                if ((isRequests ? requests : responses) == Flow.PASS) {
                    close();
                }
            }
        }

        void close() {
            links.remove(this);
            closed.countDown();
            try (client;
                    server) {
                // Closes both.
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
