package dev.lanner.client.link;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A TCP link. One thread at a time may read while another writes, and any thread may close it. */
public final class SocketTransport implements Transport {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Socket socket;
    private final Streams streams;
    private final Encoder encoder = new Encoder(4 * 1024);
    private byte[] unread = new byte[BUFFER_BYTES];
    private int filled;
    private int timeoutMillis;
    private volatile boolean pulses;
    private volatile long heardNanos = System.nanoTime();
    private volatile long writeStartedNanos;
    private volatile boolean writing;

    /** The socket's bytes, with or without TLS. */
    interface Streams {
        /** Whether a read would return at once. */
        boolean isReadable() throws IOException;

        /** Reads the socket at most once, so it may return 0. Returns -1 at the end. */
        int read(byte[] bytes, int offset, int length) throws IOException;

        void write(byte[] bytes, int length) throws IOException;
    }

    private record Plain(InputStream in, OutputStream out) implements Streams {
        @Override
        public boolean isReadable() throws IOException {
            return in.available() > 0;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return in.read(bytes, offset, length);
        }

        @Override
        public void write(byte[] bytes, int length) throws IOException {
            out.write(bytes, 0, length);
        }
    }

    private SocketTransport(Socket socket, Streams streams) {
        this.socket = socket;
        this.streams = streams;
    }

    /** Whoever holds the socket can end the attempt, by closing it. */
    public static SocketTransport connect(Socket socket, Server server, @Nullable ClientTls tls, Duration timeout)
            throws IOException {
        try {
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(server.host(), server.port()), (int) timeout.toMillis());
            return new SocketTransport(
                    socket,
                    tls == null
                            ? new Plain(socket.getInputStream(), socket.getOutputStream())
                            : tls.start(socket, server.host(), server.port(), timeout));
        } catch (UnknownHostException failure) {
            socket.close();
            throw new IOException("the host is unknown", failure);
        } catch (IOException | RuntimeException failure) {
            socket.close();
            throw failure;
        }
    }

    @Override
    public void write(List<Request> requests) throws IOException {
        for (Request request : requests) {
            request.writeWithLength(encoder);
            if (encoder.size() >= BUFFER_BYTES) {
                writeEncoded();
            }
        }
        if (encoder.size() > 0) {
            writeEncoded();
        }
    }

    @Override
    public void close() {
        close(socket);
    }

    public static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException ignored) {
            // The link is being given up, and its descriptor is released all the same.
        }
    }

    /** Reads once, and adds the frames that are now whole. False if nothing came in time; 0 means not to wait. */
    public boolean read(List<Response> responses, int waitMillis) throws IOException {
        if (waitMillis == 0 && !streams.isReadable()) {
            return false;
        }
        int millis = pulses ? Math.min(waitMillis, Response.Pulse.INTERVAL_MILLIS) : waitMillis;
        if (millis != 0 && millis != timeoutMillis) {
            timeoutMillis = millis;
            socket.setSoTimeout(millis);
        }
        int count;
        try {
            count = streams.read(unread, filled, unread.length - filled);
        } catch (SocketTimeoutException silence) {
            // Judged only after a read in vain, so that a pause of this process does not pass for the leader's death.
            if (pulses && TimeUnit.NANOSECONDS.toMillis(silentNanos()) > Response.Pulse.SILENCE_MILLIS_MAX) {
                throw new IOException(
                        "the cluster's leader was silent for " + Response.Pulse.SILENCE_MILLIS_MAX + " ms", silence);
            }
            if (filled == 0 && unread.length > BUFFER_BYTES) {
                unread = new byte[BUFFER_BYTES];
            }
            return false;
        }
        if (count < 0) {
            throw new EOFException("the queue manager closed the link");
        }
        heardNanos = System.nanoTime();
        filled += count;
        decode(responses);
        return true;
    }

    /** Returns if the other end leads a cluster, and otherwise throws its refusal. */
    void awaitPulse(Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        write(List.of(new Request.Ping()));
        List<Response> early = new ArrayList<>();
        while (!pulses && early.isEmpty()) {
            long millis = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            if (millis <= 0) {
                throw new IOException("it did not answer in time");
            }
            read(early, (int) millis);
        }
        if (pulses) {
            return;
        } else if (early.get(0) instanceof Response.Dismissed dismissed && dismissed.code() != ErrorCode.MALFORMED) {
            throw new LannerException(dismissed.code(), dismissed.cause());
        }
        throw new LannerException(
                ErrorCode.INVALID_URL, "it is a single server, and a URL with several hosts is for a cluster");
    }

    /** Whether the other end has shown itself to lead a cluster. */
    boolean isToLeader() {
        return pulses;
    }

    public boolean isLoopback() {
        return socket.getInetAddress().isLoopbackAddress();
    }

    long silentNanos() {
        return System.nanoTime() - heardNanos;
    }

    /** How long the present write has been stuck, or 0. */
    long blockedNanos() {
        return writing ? System.nanoTime() - writeStartedNanos : 0;
    }

    private void writeEncoded() throws IOException {
        writeStartedNanos = System.nanoTime();
        writing = true;
        try {
            streams.write(encoder.array(), encoder.size());
        } finally {
            writing = false;
            encoder.clear();
        }
    }

    /** A buffer that has grown is kept until the link falls silent, because large frames come in runs. */
    private void decode(List<Response> responses) {
        int start = 0;
        int size = 0;
        while (filled - start >= Integer.BYTES) {
            size = Frame.sizeAt(unread, start, Frame.RESPONSE_BYTES_MAX);
            if (filled - start < size) {
                break;
            }
            Response response = Response.read(new Decoder(unread, start + Integer.BYTES, start + size));
            if (response instanceof Response.Pulse) {
                pulses = true;
            } else {
                responses.add(response);
            }
            start += size;
        }
        filled -= start;
        if (size > unread.length) {
            unread = Arrays.copyOfRange(unread, start, start + size + BUFFER_BYTES);
        } else if (start > 0) {
            System.arraycopy(unread, start, unread, 0, filled);
        }
    }
}
