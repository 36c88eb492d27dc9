package dev.lanner.core.name;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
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
            .\\Orders | .\\orders
            LocalHost\\Orders;Later | .\\orders;later
            Orders@HQ | hq\\private$\\orders
            HQ\\Orders\\Journal$ | hq\\orders;journal
            .\\private$\\orders\\Journal$ | orders;journal
            .\\XactDeadletter$ | system$;deadxact
            .\\Journal$ | system$;journal
            HQ\\Deadletter$ | hq\\system$;deadletter
            FormatName:DIRECT=OS:.\\PRIVATE$\\q | q
            direct=tcp:127.0.0.1\\Q;JOURNAL | .\\q;journal
            DIRECT=OS:.\\SYSTEM$;DEADXACT | system$;deadxact
            public=CAF195EA-615C-4264-AE08-11A4E60194C0 | PUBLIC=caf195ea-615c-4264-ae08-11a4e60194c0
            private=caf195ea-615c-4264-ae08-11a4e60194c0\\A;x | PRIVATE=caf195ea-615c-4264-ae08-11a4e60194c0\\0000000a;x
            Machine=caf195ea-615c-4264-ae08-11a4e60194c0;DeadLetter | MACHINE=caf195ea-615c-4264-ae08-11a4e60194c0;deadletter
            LABEL:New Orders | Label:New Orders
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
                arguments("system$", "own queues"),
                arguments("system$;poison", "own queues"),
                arguments("orders;deadletter", "own queues"),
                arguments("system$;deadletter;poison", "cannot contain ';'"),
                arguments("orders;poison;poison", "cannot contain ';'"),
                arguments("orders;" + "s".repeat(33), "33 characters"),
                arguments("orders;", "0 characters"),
                arguments("h q\\orders", "computer's name"),
                arguments("orders@", "computer's name"),
                arguments("Label:", "label"),
                arguments("private$\\dl=x", "format name"));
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FormatName:orders                       | INVALID_FORMAT_NAME | starts with
            PUBLIC={1}                              | INVALID_FORMAT_NAME | without braces
            PRIVATE=1                               | INVALID_FORMAT_NAME | hex digits
            DIRECT=OS:orders                        | INVALID_FORMAT_NAME | has a host
            DIRECT=OS:.\\private$\\a+b              | INVALID_FORMAT_NAME | cannot contain
            DIRECT=HTTP://hq/msmq/private$/orders   | UNSUPPORTED_NAME    | DIRECT=OS:
            MULTICAST=234.1.1.1:8001                | UNSUPPORTED_NAME    | members of a topic
            DIRECT=OS:.\\a,b                        | INVALID_FORMAT_NAME | each element
            topic:news;poison                       | INVALID_QUEUE_NAME  | no subqueues
            """)
    void aBadFormatNameHasItsOwnCode(String given, ErrorCode code, String cause) {
        assertThatExceptionOfType(LannerException.class)
                .isThrownBy(() -> QueueName.parse(given))
                .withMessageContaining(cause)
                .satisfies(e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void aTopicsNameReadsBackAsThatTopic() {
        for (String given :
                List.of("news", "news@hq", "topic:topic:news", "topic:public=0f", ".\\private$\\topic:news")) {
            QueueName topic = QueueName.topic(given);
            assertThat(QueueName.topic(topic.topicName())).as(given).isEqualTo(topic);
        }
        assertThat(QueueName.topic("hq\\private$\\topic:news")).isEqualTo(QueueName.topic("news@hq"));
        assertThatThrownBy(() -> QueueName.parse("news@topic:hq")).hasMessageContaining("a computer's name");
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
