package dev.lanner.benchmark.floor;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.EXPRESS;

import dev.lanner.benchmark.load.Body;
import dev.lanner.benchmark.load.Commits;
import dev.lanner.benchmark.load.Messaging;
import dev.lanner.benchmark.row.Row;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;

/** The other end of {@link FloorServer}. It has no listeners, and a receiver does not wait for its commit. */
public record FloorClient(int port) implements Messaging {
    private static final int BUFFER_BYTES = 32 * 1024;

    @Override
    public Sender sender(Row row) throws IOException {
        return new Line(port, row, true);
    }

    @Override
    public Receiver receiver(Row row) throws IOException {
        return new Line(port, row, false);
    }

    static DataInputStream input(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        return new DataInputStream(new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES));
    }

    /** Outside a transaction, each message is one. */
    static Commits commitsOf(Row row) {
        return new Commits(row.with(BATCH, Math.max(1, row.number(BATCH))));
    }

    private static final class Line implements Sender, Receiver {
        private final Socket socket;
        private final DataInputStream in;
        private final DataOutputStream out;
        private final Commits commits;
        private final boolean persistent;
        private final Body body;

        Line(int port, Row row, boolean sends) throws IOException {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            in = input(socket);
            out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES));
            persistent = !row.is(EXPRESS);
            commits = commitsOf(row);
            body = new Body(row.number(BODY));
            out.writeUTF(row.toString());
            out.writeBoolean(sends);
            out.flush();
        }

        @Override
        public void send(int number) throws IOException {
            out.write(body.numbered(number));
            if (commits.dueAfter(number)) {
                out.flush();
                if (persistent) {
                    in.readByte();
                }
            }
        }

        @Override
        public int receive() throws IOException {
            in.readFully(body.bytes());
            if (persistent && commits.dueAfter(body.number())) {
                out.write(0);
                out.flush();
            }
            return body.number();
        }

        /** Waits for the server to hang up, so that it passes nothing more to this line. */
        @Override
        public void close() throws IOException {
            try (socket) {
                socket.shutdownOutput();
                in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }
}
