package dev.lanner.benchmark.floor;

import dev.lanner.benchmark.load.Body;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Passes bodies from senders to the one receiver of each queue.
 *
 * <p>A connection starts with its queue, whether it sends, whether messages are persistent, and the body size. Then
 * only bodies travel. One byte confirms a persistent send after its flush, and one byte acknowledges each delivery.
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
            Relay relay = relays.computeIfAbsent(in.readUTF(), name -> new Relay());
            boolean sends = in.readBoolean();
            boolean persistent = in.readBoolean();
            var body = new Body(in.readInt());
            if (sends) {
                while (in.readNBytes(body.bytes(), 0, body.bytes().length) > 0) {
                    if (persistent) {
                        file.append(body.bytes());
                        out.write(0);
                    }
                    relay.pass(body);
                }
            } else {
                spawn(() -> relay.attach(out, body)); // Or unread acknowledgements would block a long backlog.
                in.transferTo(OutputStream.nullOutputStream());
                relay.detach();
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

    /** While nobody receives it keeps only the numbers, which is enough for the check. */
    private static final class Relay {
        private final List<Integer> waiting = new ArrayList<>();
        private @Nullable OutputStream receiver;

        synchronized void pass(Body body) throws IOException {
            if (receiver == null) {
                waiting.add(body.number());
            } else {
                receiver.write(body.bytes());
            }
        }

        synchronized void attach(OutputStream out, Body body) throws IOException {
            for (int number : waiting) {
                out.write(body.numbered(number));
            }
            waiting.clear();
            receiver = out;
        }

        synchronized void detach() {
            receiver = null;
        }
    }
}
