package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Cursor;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.PeekAction;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Counts what the queue manager writes to a socket. */
class ReadFilterTest extends BehindProxy {
    private static final Duration PATIENCE = Duration.ofMillis(PATIENCE_MILLIS);

    /** The larger body travels in parts. */
    static Stream<Arguments> reads() {
        return Stream.of(50_000, 1_000_000)
                .flatMap(bytes -> Stream.of(
                        read("peek", bytes, queue -> queue.peek(PATIENCE)),
                        read("peek by id", bytes, queue -> queue.peekByCorrelationId("wanted")),
                        read("cursor", bytes, ReadFilterTest::throughCursor),
                        read(
                                "all messages",
                                bytes,
                                queue -> queue.getAllMessages().get(0)),
                        read("receive", bytes, queue -> queue.receive(PATIENCE)),
                        read("receive by id", bytes, queue -> queue.receiveByCorrelationId("wanted"))));
    }

    @ParameterizedTest(name = "{0}, {1} bytes")
    @MethodSource("reads")
    void aBodyThatIsLeftOutIsNotTransferred(String name, int bodyBytes, Function<MessageQueue, Message> read) {
        assertThat(bytesFor(read, bodyBytes, true)).isGreaterThan(bodyBytes);
        assertThat(bytesFor(read, bodyBytes, false)).isLessThan(2_000);
    }

    private long bytesFor(Function<MessageQueue, Message> read, int bodyBytes, boolean withBody) {
        Message sent = new Message(new byte[bodyBytes]);
        sent.setCorrelationId("wanted");
        String path = "body-" + withBody;
        closeLater(new MessageQueues(url)).create(path).send(sent);
        long before = proxy.responseBytes();
        try (var queues = new MessageQueues(proxy.url())) {
            MessageQueue queue = queues.open(path);
            queue.getMessageReadPropertyFilter().setBody(withBody);
            assertThat(read.apply(queue).getId()).isEqualTo(sent.getId());
        }
        return proxy.responseBytes() - before;
    }

    private static Message throughCursor(MessageQueue queue) {
        try (Cursor cursor = queue.createCursor()) {
            return queue.peek(PATIENCE, cursor, PeekAction.CURRENT);
        }
    }

    private static Arguments read(String name, int bodyBytes, Function<MessageQueue, Message> read) {
        return Arguments.of(name, bodyBytes, read);
    }
}
