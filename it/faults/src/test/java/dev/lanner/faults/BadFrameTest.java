package dev.lanner.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadFrameTest {
    static Stream<Arguments> badStarts() {
        var hello = new Request.Hello(Frame.VERSION, new UUID(1, 1), 0, false, Login.NONE);
        return Stream.of(
                Arguments.of("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8), "the limit is"),
                Arguments.of(new Encoder(4).int32(Frame.REQUEST_BYTES_MAX + 1).toBytes(), "the limit is"),
                Arguments.of(
                        new Encoder(4).int32(8 * 1024).toBytes(), "Before its welcome a client may send 8192 bytes"),
                Arguments.of(new Encoder(4).int32(-1).toBytes(), "the limit is"),
                Arguments.of(new Encoder(5).int32(1).int8(99).toBytes(), "no request has type 99"),
                Arguments.of(new Encoder(6).int32(2).int8(1).int8(0).toBytes(), "needs 4 bytes"),
                Arguments.of(new Encoder(6).int32(2).int8(3).int8(0).toBytes(), "too many"),
                Arguments.of(frames(new Request.Ping()), "not a hello"),
                Arguments.of(
                        frames(new Request.Hello(Frame.VERSION + 1, new UUID(1, 1), 0, false, Login.NONE)),
                        "protocol version"),
                Arguments.of(frames(hello, hello), "a second hello"),
                Arguments.of(
                        frames(hello, new Request.Command(1, 1, true, new SessionOperation.SendPart(7, new byte[1]))),
                        "out of place"));
    }

    @ParameterizedTest
    @MethodSource("badStarts")
    void badFrameClosesItsOwnConnectionWithTheCauseAndNoOther(byte[] bytes, String cause) throws IOException {
        try (var manager = QueueManager.inMemory()) {
            InetSocketAddress address = manager.listen(0);
            assertThat(address.getAddress().isLoopbackAddress()).isTrue();
            try (var factory = new LannerConnectionFactory(
                            "lanner://localhost:" + address.getPort() + "?createQueues=true");
                    JMSContext bystander = factory.createContext(JMSContext.SESSION_TRANSACTED);
                    var socket = new Socket(address.getAddress(), address.getPort())) {
                var queue = bystander.createQueue("q");
                bystander.createProducer().send(queue, "unharmed");

                socket.setSoTimeout(30_000);
                socket.getOutputStream().write(bytes);
                assertThat(lastResponse(socket))
                        .isInstanceOfSatisfying(
                                Response.Dismissed.class,
                                last -> assertThat(last.cause()).contains(cause));

                bystander.commit(); // Would roll back if its link had been dropped.
                assertThat(bystander.createConsumer(queue).receiveBodyNoWait(String.class))
                        .isEqualTo("unharmed");
            }
        }
    }

    private static Response lastResponse(Socket socket) throws IOException {
        var all = new Decoder(socket.getInputStream().readAllBytes());
        Response last = null;
        while (all.remaining() > 0) {
            last = Response.read(new Decoder(all.raw(all.int32())));
        }
        return last;
    }

    private static byte[] frames(Request... requests) {
        var out = new Encoder(64);
        for (Request request : requests) {
            request.writeWithLength(out);
        }
        return out.toBytes();
    }
}
