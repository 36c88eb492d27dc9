package dev.lanner.conformance;

import static org.awaitility.Awaitility.await;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.wire.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A loopback relay that can lose what passes through it, stop reading, and cut its links. */
final class FaultyProxy implements AutoCloseable {
    /** What happens to the bytes going one way. */
    enum Flow {
        PASS,
        LOSE,
        /** They wait until the flow changes, so the sender's buffers fill. */
        STALL
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Link> links = new CopyOnWriteArrayList<>();
    private final AtomicInteger accepted = new AtomicInteger();
    private final ByteArrayOutputStream recorded = new ByteArrayOutputStream();

    private final AtomicLong responseBytes = new AtomicLong();
    private volatile int targetPort;
    private volatile boolean refusing;
    private volatile boolean recording;
    private volatile long responseBytesMax = Long.MAX_VALUE;
    private Flow laterRequests = Flow.PASS;
    private Flow laterResponses = Flow.PASS;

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
            link.set(requests, responses);
        }
    }

    /** Applies to later links too. */
    synchronized void setForAll(Flow requests, Flow responses) {
        laterRequests = requests;
        laterResponses = responses;
        set(requests, responses);
    }

    /** Stalls the responses, once about this many more bytes of them have passed. */
    void stallResponsesAfter(long bytes) {
        responseBytesMax = responseBytes.get() + bytes;
    }

    /** Keeps the requests of the links that are opened from now on, one at a time. */
    void record() {
        recording = true;
    }

    /** The whole requests that have been kept. */
    List<Request> recorded() {
        List<Request> requests = new ArrayList<>();
        ByteBuffer bytes = ByteBuffer.wrap(recorded.toByteArray());
        while (bytes.remaining() >= Integer.BYTES
                && bytes.getInt(bytes.position()) <= bytes.remaining() - Integer.BYTES) {
            byte[] frame = new byte[bytes.getInt()];
            bytes.get(frame);
            requests.add(Request.read(new Decoder(frame)));
        }
        return requests;
    }

    void awaitLostRequest() {
        await().until(() -> links.stream().anyMatch(link -> link.lostRequest));
    }

    void awaitStalledResponses() {
        await().until(() -> links.stream().anyMatch(link -> link.responses == Flow.STALL));
    }

    int accepted() {
        return accepted.get();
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
        link.set(laterRequests, laterResponses);
        links.add(link);
        Fixture.begin(() -> link.pump(link.client, link.server, true));
        Fixture.begin(() -> link.pump(link.server, link.client, false));
    }

    private final class Link {
        final Socket client;
        final Socket server;
        final boolean isRecorded = recording;

        volatile Flow requests = Flow.PASS;
        volatile Flow responses = Flow.PASS;
        volatile boolean lostRequest;

        Link(Socket client, Socket server) {
            this.client = client;
            this.server = server;
        }

        synchronized void set(Flow forRequests, Flow forResponses) {
            requests = forRequests;
            responses = forResponses;
            notifyAll();
        }

        synchronized Flow awaitFlow(boolean isRequests) throws InterruptedException {
            while ((isRequests ? requests : responses) == Flow.STALL && !client.isClosed()) {
                wait();
            }
            return isRequests ? requests : responses;
        }

        void pump(Socket from, Socket to, boolean isRequests) throws IOException, InterruptedException {
            try {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[16 * 1024];
                for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {

                    if (isRequests && isRecorded) {
                        recorded.write(buffer, 0, count);
                    }
                    if (!isRequests && responseBytes.addAndGet(count) > responseBytesMax) {
                        responseBytesMax = Long.MAX_VALUE;
                        set(requests, Flow.STALL);
                    }
                    if (awaitFlow(isRequests) == Flow.PASS) {
                        to.getOutputStream().write(buffer, 0, count);
                    } else if (isRequests) {
                        lostRequest = true;
                    }
                }
            } finally {
                // The end of the stream is lost too, which leaves the other side with a half-open link.
                if (awaitFlow(isRequests) == Flow.PASS) {
                    close();
                }
            }
        }

        synchronized void close() {
            links.remove(this);
            notifyAll();
            try (client;
                    server) {
                // Closes both.
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
