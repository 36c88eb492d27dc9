package dev.lanner.conformance;

import static org.awaitility.Awaitility.await;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Request;
import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CongestedLinkTest extends Fixture {
    private ByteBuffer unsent = ByteBuffer.allocate(0);
    private long lastNumber;

    @Test
    void clientThatDiesWhileItIsNotReadIsNoticedAtOnce() throws Exception {
        InetSocketAddress address = closeLater(QueueManager.inMemory()).listen(0);
        use("lanner://localhost:" + address.getPort());
        long before = admin.machine().load().connections();

        try (SocketChannel socket = SocketChannel.open()) {
            socket.setOption(StandardSocketOptions.SO_RCVBUF, 4096);
            socket.setOption(StandardSocketOptions.SO_SNDBUF, 4096);
            socket.setOption(StandardSocketOptions.SO_LINGER, 0);
            socket.connect(address);
            var hello = new Encoder(256);
            new Request.Hello(Frame.VERSION, UUID.randomUUID(), 0, false, Login.NONE).writeWithLength(hello);
            socket.write(ByteBuffer.wrap(hello.array(), 0, hello.size()));
            socket.read(ByteBuffer.allocate(1)); // The welcome begins.
            socket.configureBlocking(false);
            await().pollInterval(Duration.ofMillis(10))
                    .during(Duration.ofMillis(500))
                    .atMost(Duration.ofSeconds(60))
                    .until(() -> askWhileThereIsRoom(socket) == 0);
        }

        await().atMost(Duration.ofMillis(Frame.SILENCE_MILLIS_MAX / 2))
                .until(() -> admin.machine().load().connections() == before);
    }

    private long askWhileThereIsRoom(SocketChannel socket) throws IOException {
        long total = 0;
        for (int written = 1; written > 0; total += written) {
            if (!unsent.hasRemaining()) {
                var out = new Encoder(32 * 1024);
                for (int i = 0; i < 1_000; i++) {
                    new Request.Command(1, ++lastNumber, true, new ManagerOperation.DescribeMachine())
                            .writeWithLength(out);
                }
                unsent = ByteBuffer.wrap(out.array(), 0, out.size());
            }
            written = socket.write(unsent);
        }
        return total;
    }
}
