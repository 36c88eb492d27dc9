package dev.lanner.benchmark.floor;

import dev.lanner.benchmark.load.Body;
import dev.lanner.benchmark.load.Messaging;
import dev.lanner.benchmark.load.Style;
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
    public Sender sender(String queue, Style style) throws IOException {
        return new Line(port, queue, true, style);
    }

    @Override
    public Receiver receiver(String queue, Style style) throws IOException {
        return new Line(port, queue, false, style);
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

        Line(int port, String queue, boolean sends, Style style) throws IOException {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            in = input(socket);
            out = socket.getOutputStream();
            persistent = style.persistent();
            body = new Body(style.bodyBytes());
            var greeting = new DataOutputStream(out);
            greeting.writeUTF(queue);
            greeting.writeBoolean(sends);
            greeting.writeBoolean(persistent);
            greeting.writeInt(style.bodyBytes());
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
