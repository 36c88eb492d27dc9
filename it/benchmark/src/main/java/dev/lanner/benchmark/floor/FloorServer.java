package dev.lanner.benchmark.floor;

import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.load.Commits;
import dev.lanner.benchmark.row.Row;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Passes bodies from senders to the receivers of each queue.
 *
 * <p>A connection starts with its row and whether it sends. Then only bodies travel. One byte confirms a persistent send or a
 * transaction after its flush, and one byte acknowledges its delivery.
 */
public final class FloorServer {
    private final Map<String, Relay> relays = new ConcurrentHashMap<>();
    private final FlushedFile file;

    private FloorServer(FlushedFile file) {
        this.file = file;
    }

    /** Serves until the JVM ends. */
    public static void start(Path folder, int port) throws IOException {
        var server = new FloorServer(new FlushedFile(folder.resolve("floor")));
        var listener = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        spawn(() -> {
            while (true) {
                Socket socket = listener.accept();
                spawn(() -> server.serve(socket));
            }
        });
    }

    private void serve(Socket socket) throws IOException {
        try (socket) {
            DataInputStream in = FloorClient.input(socket);
            OutputStream out = socket.getOutputStream();
            Row row = Row.parse(in.readUTF());
            Relay relay = relays.computeIfAbsent(row.text(QUEUE), name -> new Relay(file, row.number(BODY)));
            if (in.readBoolean()) {
                relay.senders.register();
                try {
                    takeSends(row, in, out, relay);
                } finally {
                    relay.senders.arriveAndDeregister();
                }
            } else {
                spawn(() -> relay.attach(out)); // Or unread acknowledgements would block a long backlog.
                in.transferTo(OutputStream.nullOutputStream());
                relay.detach(out);
            }
        }
    }

    private void takeSends(Row row, DataInputStream in, OutputStream out, Relay relay) throws IOException {
        int size = row.number(BODY);
        boolean persistent = !row.is(EXPRESS);
        Commits commits = FloorClient.commitsOf(row);
        var bodies = ByteBuffer.allocate(size);
        int length = 0;
        while (in.readNBytes(bodies.array(), length, size) > 0) {
            length += size;
            if (commits.dueAfter(bodies.getInt(length - size))) {
                if (persistent) {
                    file.write(bodies.slice(0, length));
                    relay.senders.arriveAndAwaitAdvance();
                    out.write(0);
                }
                relay.pass(bodies, length);
                length = 0;
            } else if (length == bodies.capacity()) {
                bodies = ByteBuffer.wrap(Arrays.copyOf(bodies.array(), 2 * length));
            }
        }
    }

    static void spawn(SocketWork work) {
        new Thread(() -> {
                    try {
                        work.run();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .start();
    }

    interface SocketWork {
        void run() throws IOException;
    }
}
