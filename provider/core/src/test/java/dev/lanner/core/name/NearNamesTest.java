package dev.lanner.core.name;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NearNamesTest {
    private static final List<String> KNOWN = List.of("shop.orders", "orders", "payments", "a", "audit");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order       | [orders, shop.orders]
            ordres      | [orders]
            ORDERZ      | [orders]
            paimants    | [payments]
            payments.eu | [payments]
            b           | []
            invoices    | []
            """)
    void suggestsWhatWasLikelyMeant(String wanted, String suggestions) {
        assertThat(NearNames.of(wanted, KNOWN)).hasToString(suggestions);
    }

    @Test
    void givesTheBestThreeOfMany() {
        List<String> known =
                IntStream.range(0, 10_000).mapToObj(i -> "queue-" + i).toList();
        assertThat(NearNames.of("queue_4711", known)).hasSize(3).first().isEqualTo("queue-4711");
    }
}
