package dev.lanner.benchmark.floor;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Flushes each step of a two-phase commit before it answers. The steps that are waiting share one flush.
 *
 * <p>A request is its own length, the length of the answer that it wants, and the bytes to store.
 */
public final class BranchServer {
    static final int HEADER_BYTES = 2 * Integer.BYTES;

    private static final int REQUEST_BYTES_MAX = 1 << 20;

    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final ByteArrayOutputStream records = new ByteArrayOutputStream();
    private final List<Answer> answers = new ArrayList<>();
    private final FlushedFile file;

    private record Answer(SocketChannel socket, ByteBuffer bytes) {}

    private BranchServer(FlushedFile file) throws IOException {
        this.file = file;
    }

    /** Serves until the JVM ends. */
    public static void start(Path folder, int port) throws IOException {
        var server = new BranchServer(new FlushedFile(folder.resolve("branches")));
        server.listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        server.listener.configureBlocking(false).register(server.selector, SelectionKey.OP_ACCEPT);
        FloorServer.spawn(() -> {
            while (true) {
                server.turn();
            }
        });
    }

    private void turn() throws IOException {
        selector.select();
        for (SelectionKey key : selector.selectedKeys()) {
            if (key.channel() instanceof SocketChannel socket) {
                read(socket, (ByteBuffer) key.attachment());
            } else {
                listener.accept()
                        .setOption(StandardSocketOptions.TCP_NODELAY, true)
                        .configureBlocking(false)
                        .register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(REQUEST_BYTES_MAX));
            }
        }
        selector.selectedKeys().clear();
        if (!answers.isEmpty()) {
            file.write(ByteBuffer.wrap(records.toByteArray()));
            file.flush();
            records.reset();
        }
        for (Answer answer : answers) {
            while (answer.bytes.hasRemaining()) {
                answer.socket.write(answer.bytes);
            }
        }
        answers.clear();
    }

    private void read(SocketChannel socket, ByteBuffer request) throws IOException {
        if (socket.read(request) < 0) {
            socket.close();
        } else if (request.position() >= HEADER_BYTES && request.position() == request.getInt(0)) {
            records.write(request.array(), request.arrayOffset(), request.position());
            answers.add(new Answer(socket, request.clear().slice(0, request.getInt(Integer.BYTES))));
        }
    }
}
