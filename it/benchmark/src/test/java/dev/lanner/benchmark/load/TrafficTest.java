package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.CONSUMERS;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.OFFERED;
import static dev.lanner.benchmark.row.Setting.PATIENCE_MS;
import static dev.lanner.benchmark.row.Setting.PRODUCERS;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.benchmark.row.Row;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrafficTest {
    private static final Row ROW = Row.parse("measure-ms=10 latency-ms=20 offered=5000");

    enum Shape {
        STREAM,
        CROWD,
        DEEP,
        SEND_ONLY,
        REQUEST_REPLY,
        LATENCY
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
    @EnumSource(names = {"SEND_ONLY", "LATENCY"})
    void aLostMessageFailsTheRun(Shape shape) {
        assertThatThrownBy(() -> run(shape, new InMemory(0)))
                .hasMessageMatching("1 of \\d+ messages never arrived, starting with message 0.");
    }

    @Test
    void aStreamGivesUpOnALostMessage() {
        var ledger = new Ledger();
        ledger.claim(2);
        ledger.arrive(1);

        assertThatThrownBy(() -> ledger.awaitAll(ROW.with(PATIENCE_MS, 1)))
                .hasMessage("1 of 2 messages never arrived, starting with message 0.");
    }

    @ParameterizedTest
    @EnumSource
    void aDoubledMessageFailsTheRun(Shape shape) {
        assertThatThrownBy(() -> run(shape, new InMemory(2))).hasMessageEndingWith("Message 0 arrived twice.");
    }

    @Test
    void aSecondCopyLeftInTheQueueFailsTheRun() {
        var traffic = new Traffic(new InMemory(2), ROW);

        assertThatThrownBy(() -> traffic.once(() -> {})).hasMessage("Message 0 arrived twice.");
    }

    @Test
    void aMessageThatNobodySentFailsTheRun() {
        assertThatThrownBy(() -> new Ledger().arrive(7)).hasMessage("Message 7 arrived but was never sent.");
    }

    @Test
    void aStalledSendCountsAgainstEveryMessageThatItHoldsUp() throws Exception {
        var stalling = new InMemory(1) {
            @Override
            void beforeFirst() throws InterruptedException {
                TimeUnit.MILLISECONDS.sleep(120); // The stall itself, not a wait for something.
            }
        };

        List<Sample> samples = new Latency(stalling, ROW.with(OFFERED, 50_000)).run();

        // One send was slow, in the warm-up, but all were due within 40 ms.
        assertThat(samples)
                .filteredOn(sample -> sample.figure() == Figure.P99)
                .singleElement()
                .satisfies(p99 -> assertThat(p99.value()).isGreaterThan(80));
    }

    @Test
    void aLatencyRowWarmsUpForAsLongAsItMeasures() throws Exception {
        var provider = new InMemory(1);

        new Latency(provider, ROW).run();

        // 20 ms at 5,000 a second are 100 messages.
        assertThat(provider.sent).filteredOn(number -> number != Messaging.END).hasSize(200);
    }

    private static void run(Shape shape, Messaging provider) throws Exception {
        switch (shape) {
            case STREAM -> stream(provider, ROW);
            case CROWD -> stream(provider, ROW.with(PRODUCERS, 16).with(CONSUMERS, 4));
            case DEEP -> stream(provider, ROW.with(DEPTH, 1_000));
            case SEND_ONLY -> new Traffic(provider, ROW).sendOnly();
            case REQUEST_REPLY -> new Traffic(provider, ROW).requestReply();
            case LATENCY -> new Latency(provider, ROW).run();
        }
    }

    private static void stream(Messaging provider, Row row) throws Exception {
        new Streaming(provider, row, List.of(row)).run();
    }

    /** Delivers the given number of copies of message 0, and one of every other. */
    private static class InMemory implements Messaging {
        final Map<String, BlockingQueue<Integer>> queues = new ConcurrentHashMap<>();
        final BlockingQueue<Integer> sent = new LinkedBlockingQueue<>();
        final int copies;

        InMemory(int copies) {
            this.copies = copies;
        }

        void beforeFirst() throws InterruptedException {}

        @Override
        public Line sender(Row row) {
            return new Line(queues.computeIfAbsent(row.text(QUEUE), name -> new LinkedBlockingQueue<>()), this);
        }

        @Override
        public Line receiver(Row row) {
            return sender(row);
        }
    }

    private record Line(BlockingQueue<Integer> queue, InMemory provider)
            implements Messaging.Sender, Messaging.Receiver {
        @Override
        public void send(int number) throws InterruptedException {
            if (number == 0) {
                provider.beforeFirst();
            }
            provider.sent.add(number);
            queue.addAll(Collections.nCopies(number == 0 ? provider.copies : 1, number));
        }

        @Override
        public int receive() throws InterruptedException {
            return queue.take();
        }

        @Override
        public void close() {}
    }
}
