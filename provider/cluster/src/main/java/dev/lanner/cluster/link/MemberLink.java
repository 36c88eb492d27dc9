package dev.lanner.cluster.link;

import dev.lanner.manager.store.Storage;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;

/** One TLS connection. A frame is its length, a byte that says what it is, and its bytes. */
final class MemberLink implements AutoCloseable {
    static final int ANSWERED = 0;
    static final int REFUSED = 1;

    private static final int FRAME_BYTES_MAX = 2 * Storage.RECORD_BYTES_MAX;
    private static final int TLS_RECORD_BYTES = 16 * 1024;

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;

    record Frame(int kind, byte[] bytes) {}

    MemberLink(Socket socket, ClusterKey key, boolean calling) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        SSLSocket tls = key.secure(socket, calling);
        in = new DataInputStream(new BufferedInputStream(tls.getInputStream(), TLS_RECORD_BYTES));
        out = new DataOutputStream(new BufferedOutputStream(tls.getOutputStream(), TLS_RECORD_BYTES));
    }

    void write(int kind, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.writeByte(kind);
        out.write(bytes);
        out.flush();
    }

    Frame read() throws IOException {
        int length = in.readInt();
        if (length < 0 || length > FRAME_BYTES_MAX) {
            throw new IOException("a frame of %d bytes came, and the limit is %d".formatted(length, FRAME_BYTES_MAX));
        }
        var frame = new Frame(in.readUnsignedByte(), new byte[length]);
        in.readFully(frame.bytes());
        return frame;
    }

    Socket socket() {
        return socket;
    }

    @Override
    public void close() {
        hangUp(socket);
    }

    /** Closes the plain socket, because closing TLS would wait for a write that is stuck. */
    static void hangUp(Closeable socket) {
        try {
            socket.close();
        } catch (IOException ignored) {
            // Its descriptor is released all the same.
        }
    }
}
