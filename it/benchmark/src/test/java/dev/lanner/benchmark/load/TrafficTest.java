package dev.lanner.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrafficTest {
    private static final Style STYLE = new Style(true, Style.Receipt.AUTOMATIC, 16);

    enum Shape {
        STREAM,
        CROWD,
        SEND_ONLY,
        REQUEST_REPLY,
        FAN_OUT
    }

    @ParameterizedTest
    @EnumSource
    void aFaithfulProviderPassesAndIsLeftEmpty(Shape shape) throws Exception {
        var provider = new InMemory(1);

        run(shape, provider);

        assertThat(provider.queues.values())
                .isNotEmpty()
                .allSatisfy(queue -> assertThat(queue).isEmpty());
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAM", "CROWD", "SEND_ONLY", "FAN_OUT"})
    void aLostMessageFailsTheRun(Shape shape) {
        assertThatThrownBy(() -> run(shape, new InMemory(0)))
                .hasMessageMatching("1 of \\d+ messages never arrived, starting with message 0.");
    }

    @ParameterizedTest
    @EnumSource
    void aDoubledMessageFailsTheRun(Shape shape) {
        assertThatThrownBy(() -> run(shape, new InMemory(2))).hasMessageEndingWith("Message 0 arrived twice.");
    }

    @Test
    void aSecondCopyLeftInTheQueueFailsTheRun() {
        var traffic = new Traffic(new InMemory(2), STYLE, new Timing(0, 1, 1));

        assertThatThrownBy(() -> traffic.once(() -> {})).hasMessage("Message 0 arrived twice.");
    }

    @Test
    void aMessageThatNobodySentFailsTheRun() {
        assertThatThrownBy(() -> new Ledger().arrive(7)).hasMessage("Message 7 arrived but was never sent.");
    }

    private static double run(Shape shape, Messaging provider) throws Exception {
        var traffic = new Traffic(provider, STYLE, new Timing(0, 20, 1));
        return switch (shape) {
            case STREAM -> traffic.stream(1, 1);
            case CROWD -> traffic.stream(16, 4);
            case SEND_ONLY -> traffic.sendOnly();
            case REQUEST_REPLY -> traffic.requestReply();
            case FAN_OUT -> FanOut.run(List.of(provider), STYLE, new Timing(0, 20, 1));
        };
    }

    /** Delivers the given number of copies of message 0, and one of every other. */
    private static final class InMemory implements Messaging {
        final Map<String, BlockingQueue<Integer>> queues = new ConcurrentHashMap<>();
        final int copies;

        InMemory(int copies) {
            this.copies = copies;
        }

        @Override
        public Line sender(String queue, Style style) {
            return new Line(queues.computeIfAbsent(queue, name -> new LinkedBlockingQueue<>()), copies);
        }

        @Override
        public Line receiver(String queue, Style style) {
            return sender(queue, style);
        }
    }

    private record Line(BlockingQueue<Integer> queue, int copies) implements Messaging.Sender, Messaging.Receiver {
        @Override
        public void send(int number) {
            for (int i = 0; i < (number == 0 ? copies : 1); i++) {
                queue.add(number);
            }
        }

        @Override
        public int receive() throws InterruptedException {
            return queue.take();
        }

        @Override
        public void close() {}
    }
}
