package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSProducer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules that the outside suites of docs/conformance.md check and that are easy to get wrong. */
class FinePointsTest extends OnEachTransport {
    @ParameterizedTest
    @ValueSource(strings = {"code <> 'void'", "code NOT IN ('void')", "code NOT LIKE 'v%'"})
    void negatedTestOfTextPassesOverANumber(String selector) throws Exception {
        JMSProducer producer = context(AUTO_ACKNOWLEDGE).createProducer();
        producer.setProperty("code", 7).send(ORDERS, "number");
        producer.setProperty("code", "7").send(ORDERS, "text");

        assertThat(next(session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS, selector), 1))
                .containsExactly("text");
        assertThat(drain()).containsExactly("number");
    }
}
