package dev.lanner.client.link;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Response;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/**
 * TLS over a socket's streams. An SSLSocket would not do: it cannot tell whether bytes have arrived, reads each record
 * with two system calls, and both its close and its reader can wait behind a blocked write.
 */
final class TlsStreams implements SocketTransport.Streams {
    private static final int RECORDS_PER_CALL = 2;

    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;
    private final SSLEngine engine;
    private final int recordBytes;
    private final ByteBuffer received;
    private final ByteBuffer opened;
    private final ByteBuffer sealed;

    /** Records that reading gave rise to, such as a change of keys. They leave with the next write. Guards sealing. */
    private final ByteArrayOutputStream owed = new ByteArrayOutputStream();

    private boolean ended;

    TlsStreams(Socket socket, SSLEngine engine) throws IOException {
        this.socket = socket;
        this.engine = engine;
        in = socket.getInputStream();
        out = socket.getOutputStream();
        recordBytes = engine.getSession().getPacketBufferSize();
        received = ByteBuffer.allocate(RECORDS_PER_CALL * recordBytes);
        // The engine wants room for a record even before all of it has come.
        opened = ByteBuffer.allocate(received.capacity() + recordBytes).flip();
        sealed = ByteBuffer.allocate(received.capacity());
    }

    void shakeHands(long deadlineNanos) throws IOException {
        engine.beginHandshake();
        advance();
        for (boolean first = true; engine.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING; first = false) {
            long millis = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
            try {
                socket.setSoTimeout((int) Math.max(1, millis));
                if (ended || !fill()) {
                    throw new EOFException("the link was closed during the TLS handshake");
                }
            } catch (SocketTimeoutException silence) {
                millis = 0;
            }
            if (millis <= 0) {
                throw new SocketTimeoutException("the TLS handshake did not end in time");
            }
            if (first && received.get(0) == 0) { // A frame's length starts so, and no record does.
                throw plainAnswer();
            }
            advance();
        }
    }

    @Override
    public boolean isReadable() throws IOException {
        return opened.hasRemaining() || ended || in.available() > 0;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (!opened.hasRemaining()) {
            if (ended || !fill()) {
                return -1;
            }
            open();
        }
        int count = Math.min(length, opened.remaining());
        opened.get(bytes, offset, count);
        return count;
    }

    @Override
    public void write(byte[] bytes, int length) throws IOException {
        ByteBuffer plain = ByteBuffer.wrap(bytes, 0, length);
        do {
            byte[] earlier;
            sealed.clear();
            synchronized (owed) {
                earlier = owed.toByteArray();
                owed.reset();
                while (plain.hasRemaining() && sealed.remaining() >= recordBytes) {
                    SSLEngineResult result = engine.wrap(plain, sealed);
                    if (result.getStatus() != Status.OK || result.bytesProduced() == 0) {
                        throw new EOFException("TLS has ended on this link");
                    }
                }
            }
            if (earlier.length > 0) {
                out.write(earlier);
            }
            out.write(sealed.array(), 0, sealed.position());
        } while (plain.hasRemaining());
    }

    private void advance() throws IOException {
        try {
            open();
        } catch (SSLException failure) {
            try { // The alert puts the cause in the queue manager's log.
                owe();
                write(new byte[0], 0);
            } catch (IOException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
        write(new byte[0], 0);
    }

    private boolean fill() throws IOException {
        int count = in.read(received.array(), received.position(), received.remaining());
        received.position(received.position() + Math.max(0, count));
        return count >= 0;
    }

    /** Opens every whole record, so that none waits unseen by {@link #isReadable}. */
    private void open() throws SSLException {
        received.flip();
        opened.compact();
        try {
            boolean more = true;
            while (more && !ended) {
                switch (engine.getHandshakeStatus()) {
                    case NEED_TASK -> engine.getDelegatedTask().run();
                    case NEED_WRAP -> owe();
                    default -> more = received.hasRemaining() && openRecord();
                }
            }
        } finally {
            received.compact();
            opened.flip();
        }
    }

    private boolean openRecord() throws SSLException {
        Status status = engine.unwrap(received, opened).getStatus();
        if (status == Status.BUFFER_OVERFLOW || (status == Status.BUFFER_UNDERFLOW && isFull())) {
            throw new SSLException("a record is too long");
        }
        ended = status == Status.CLOSED;
        return status == Status.OK;
    }

    private boolean isFull() {
        return received.remaining() == received.capacity();
    }

    private void owe() throws SSLException {
        ByteBuffer record = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
        synchronized (owed) {
            ended |= engine.wrap(ByteBuffer.allocate(0), record).getStatus() != Status.OK;
            owed.write(record.array(), 0, record.position());
        }
    }

    /** Anyone on the path could have written the answer, so it is only ever a reason to give up this link. */
    private IOException plainAnswer() {
        try {
            var answer = new Decoder(received.flip());
            answer.skip(Integer.BYTES);
            if (Response.read(answer) instanceof Response.Dismissed refusal && refusal.code() != ErrorCode.TLS_FAILED) {
                return new IOException("it refused the link before TLS: " + Quoted.of(refusal.cause()));
            }
        } catch (LannerException notAFrame) {
            return new SSLException("the answer is not TLS. Check the host and the port", notAFrame);
        }
        return new SSLException("this port has no TLS. Start the server with --tls, or on loopback use lanner://");
    }
}
