package dev.lanner.benchmark.floor;

import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.load.Body;
import dev.lanner.benchmark.load.Messaging;
import dev.lanner.benchmark.row.Row;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;

/** The other end of {@link FloorServer}. It has no transactions and no listeners. */
public record FloorClient(int port) implements Messaging {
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
        return new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    private static final class Line implements Sender, Receiver {
        private final Socket socket;
        private final DataInputStream in;
        private final OutputStream out;
        private final boolean persistent;
        private final Body body;

        Line(int port, Row row, boolean sends) throws IOException {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            in = input(socket);
            out = socket.getOutputStream();
            persistent = !row.is(EXPRESS);
            body = new Body(row.number(BODY));
            var greeting = new DataOutputStream(out);
            greeting.writeUTF(row.text(QUEUE));
            greeting.writeBoolean(sends);
            greeting.writeBoolean(persistent);
            greeting.writeInt(row.number(BODY));
        }

        @Override
        public void send(int number) throws IOException {
            out.write(body.numbered(number));
            if (persistent) {
                in.readByte();
            }
        }

        @Override
        public int receive() throws IOException {
            in.readFully(body.bytes());
            out.write(0);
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
