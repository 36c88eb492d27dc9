package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.QueueStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Priority, selectors and counts hold over the whole queue, though only a small part of it fits in memory. */
class OrderTest {
    private static final int DEPTH = 5_000;

    private final Rig rig = new Rig(1, 64 * 1024);
    private final WireClient client = rig.client().create("q");

    @Test
    void aSelectorOnOneValueGetsEveryTypeThatEqualsIt() {
        WireClient.Reader three = client.reader("q", "n = 3", false);
        WireClient.Reader zero = client.reader("q", "0 = n AND TRUE", false);
        WireClient.Reader text = client.reader("q", "n = '3'", false);
        List.of(three, zero, text).forEach(WireClient.Reader::drain);
        for (Object value : List.of((byte) 3, 3L, 3f, 3d, 3.5, "3", -0.0, true)) {
            client.send(
                    "q",
                    Letter.of(value.getClass().getSimpleName()).with("n", value).express());
        }
        assertThat(three.drain()).containsExactly("Byte", "Long", "Float", "Double");
        assertThat(zero.drain()).containsExactly("Double");
        assertThat(text.drain()).containsExactly("String");
    }

    private void fill(boolean persistent) {
        for (int from = 0; from < DEPTH; from += 250) {
            client.sendAll(
                    "q",
                    IntStream.range(from, from + 250)
                            .mapToObj(n -> Letter.of(n)
                                    .persistent(persistent)
                                    .with("n", n)
                                    .correlated("c" + n)));
        }
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void backlogLargerThanMemoryIsBrowsedAndReceivedInOrder(boolean persistent) {
        fill(persistent);
        assertThat(client.status("q").messages()).isEqualTo(DEPTH);
        assertThat(client.texts("q")).isEqualTo(numbers(0, DEPTH));

        var reader = client.reader("q");
        List<String> received = new ArrayList<>();
        for (String text; (text = reader.nextText()) != null; ) {
            received.add(text);
            reader.acknowledge();
        }
        assertThat(received).isEqualTo(numbers(0, DEPTH));
        assertThat(client.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::bytes)
                .containsExactly(0L, 0L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void urgentMessageBehindADeepBacklogGoesNext(boolean crash) {
        fill(true);
        client.send("q", Letter.of("urgent").priority(9));
        if (crash) {
            rig.crashAndRestart();
        }
        var reader = rig.client().reader("q");
        assertThat(reader.nextText()).isEqualTo("urgent");
        assertThat(reader.nextText()).isEqualTo("0");
    }

    @Test
    void allTenPrioritiesAndBothKindsKeepTheirOrder() {
        IntStream.range(0, 30)
                .forEach(n -> client.send("q", Letter.of(n).priority(n % 10).persistent(n / 10 != 1)));
        List<String> expected = IntStream.range(0, 30)
                .mapToObj(n -> String.valueOf(9 - n / 3 + n % 3 * 10))
                .toList();
        assertThat(client.reader("q").drain()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "true|n = 4998",
                "false|n = 4998",
                "true|JMSCorrelationID = 'c4998'",
                "false|JMSCorrelationID = 'c4998'"
            })
    void selectorFindsTheOnlyMatchFarBackAndThenFollowsArrivals(boolean persistent, String selector) {
        fill(persistent);
        var reader = client.reader("q", selector, false);
        assertThat(reader.drain()).containsExactly("4998");

        client.send(
                "q",
                Letter.of("other"),
                Letter.of("late").persistent(persistent).with("n", 4998).correlated("c4998"));
        assertThat(reader.drain()).containsExactly("late");
        assertThat(client.status("q").holdUp()).contains("selector");
    }

    @Test
    void selectorSeesExpressMessagesInMemoryBesideStoredOnes() {
        fill(true);
        client.send("q", Letter.of("urgent").express().priority(9).with("n", 4000));
        assertThat(client.reader("q", "n = 4000", false).drain()).containsExactly("urgent", "4000");
    }

    @Test
    void rolledBackMessagesKeepTheirPlace() {
        fill(true);
        var reader = client.reader("q");
        IntStream.range(0, 600).forEach(n -> reader.next());
        client.rollback();
        assertThat(reader.drain()).isEqualTo(numbers(0, DEPTH));
    }

    @Test
    void expressMessagesAreDroppedAtARestartEvenIfTheyWereSpilled() {
        fill(false);
        client.send("q", Letter.of("kept"), Letter.of("delayed").express().delayed(5));
        rig.restart();
        rig.advance(100);
        var after = rig.client();
        assertThat(after.texts("q")).containsExactly("kept");
        assertThat(after.status("q").messages()).isEqualTo(1);
    }
}
