package dev.lanner.core.name;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class QueueNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders                     | orders
            ORDERS                     | orders
            .\\private$\\orders        | orders
            PRIVATE$\\Orders           | orders
            .\\Private$\\orders;POISON | orders;poison
            SYSTEM$;DeadLetter         | system$;deadletter
            .\\system$;deadletter      | system$;deadletter
            Neue Aufträge              | neue aufträge
            ΟΔΟΣ                       | οδοσ
            οδος                       | οδοσ
            注文📦                     | 注文📦
            ../a.b=c$d                 | ../a.b=c$d
            """)
    void spellingsShareOneShortForm(String given, String canonical) {
        QueueName name = QueueName.parse(given);
        assertThat(name).hasToString(canonical).isEqualTo(QueueName.parse(canonical));
        assertThat(name).hasSameHashCodeAs(QueueName.parse(canonical));
    }

    static List<Arguments> refused() {
        return List.of(
                arguments("", "0 characters"),
                arguments(";poison", "0 characters"),
                arguments("private$\\", "0 characters"),
                arguments("q".repeat(125), "125 characters"),
                arguments("q".repeat(1_000_000), "1000000 characters"),
                arguments("a+b", "cannot contain '+'"),
                arguments("a,b", "cannot contain ','"),
                arguments("a\"b", "cannot contain '\"'"),
                arguments("private$\\a\\b", "cannot contain '\\'"),
                arguments("a\nb", "cannot contain '\\u000a'"),
                arguments("a\u2028b", "cannot contain '\\u2028'"),
                arguments("a\ud83d", "cannot contain '\\ud83d'"),
                arguments("\0".repeat(100), "cannot contain '\\u0000'"),
                arguments(" a", "space"),
                arguments("a ;poison", "space"),
                arguments("order_queue$", "reserved"),
                arguments("system$;journal", "reserved"),
                arguments("system$;deadletter;poison", "reserved"),
                arguments("orders;journal", "only subqueue"),
                arguments("orders;poison;poison", "only subqueue"),
                arguments("orders@hq", "no peer 'hq'"),
                arguments("hq\\private$\\orders", "no peer 'hq'"),
                arguments(".\\orders", "public queues"),
                arguments("DIRECT=OS:hq\\private$\\orders", "format names"),
                arguments("FormatName:PUBLIC=1", "format names"),
                arguments("private$\\dl=x", "format names"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("refused")
    void aBadNameGetsOneShortLineWithItsCause(String given, String cause) {
        assertThatExceptionOfType(LannerException.class)
                .isThrownBy(() -> QueueName.parse(given))
                .withMessageContaining(cause)
                .satisfies(e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_QUEUE_NAME))
                .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(300).doesNotContain("\n", "\0"));
    }

    @Test
    void theLimitCountsNeitherPathNorSuffix() {
        String longest = "q".repeat(124);
        assertThat(QueueName.parse(".\\private$\\" + longest + ";poison").parent())
                .hasToString(longest);
    }

    @Test
    void foldingCaseTwiceChangesNothingAndKeepsTheLength() {
        for (int character = 0; character <= Character.MAX_CODE_POINT; character++) {
            String folded = QueueName.foldCase(Character.toString(character));
            if (!QueueName.foldCase(folded).equals(folded) || folded.length() != Character.charCount(character)) {
                throw new AssertionError("U+" + Integer.toHexString(character));
            }
        }
    }

    @Test
    void onlyAnOrdinaryQueueHasAPoisonSubqueue() {
        QueueName orders = QueueName.parse("orders");
        assertThat(orders.isPoison()).isFalse();
        assertThat(orders.isSystem()).isFalse();
        assertThat(orders.parent()).isEqualTo(orders);
        assertThat(orders.poison().isPoison()).isTrue();
        assertThat(orders.poison().parent()).isEqualTo(orders);
        assertThat(orders.poison().poison()).hasToString("orders;poison");
        assertThat(QueueName.DEAD_LETTER.isSystem()).isTrue();
        assertThat(QueueName.DEAD_LETTER.poison()).isEqualTo(QueueName.DEAD_LETTER);
        assertThat(QueueName.DEAD_LETTER.parent()).isEqualTo(QueueName.DEAD_LETTER);
    }

    @Test
    void aTemporaryNameKeepsItsOwnerThroughText() {
        UUID client = new UUID(-1, 7);
        for (long number : new long[] {0, 1, Long.MAX_VALUE, -1}) {
            QueueName name = QueueName.temporary(client, number);
            assertThat(QueueName.parse(name.toString())).isEqualTo(name);
            assertThat(QueueName.parse(name.toString()).isTemporary()).isTrue();
            assertThat(QueueName.parse(name.poison().toString()).owner()).isEqualTo(client);
        }
        assertThat(QueueName.parse("temporary").owner()).isNull();
    }
}
