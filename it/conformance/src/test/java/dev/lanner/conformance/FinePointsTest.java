package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Connection;
import jakarta.jms.JMSProducer;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingWithoutACommitLeavesTheMessageFirstInADurableSubscription(boolean wholeConnection) throws Exception {
        Topic prices = createTopic("prices");
        Connection connection = started(factory, "shop");
        Session session = connection.createSession(SESSION_TRANSACTED);
        MessageConsumer consumer = session.createDurableConsumer(prices, "audit");
        publish(prices, "a", "b", "c");
        next(consumer);
        session.commit();
        assertThat(counted(next(consumer))).isEqualTo("b#1");

        if (wholeConnection) {
            connection.close();
            connection = started(factory, "shop");
        } else {
            session.close();
        }

        consumer = connection.createSession(SESSION_TRANSACTED).createDurableConsumer(prices, "audit");
        assertThat(counted(next(consumer))).isEqualTo("b#2");
        assertThat(text(next(consumer))).isEqualTo("c");
    }
}
