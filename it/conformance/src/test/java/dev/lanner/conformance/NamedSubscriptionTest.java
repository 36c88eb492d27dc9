package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Durable, shared and shared durable subscriptions. */
class NamedSubscriptionTest extends OnEachTransport {
    private Topic prices;
    private Connection connection;
    private Session session;

    @BeforeEach
    void createPrices() throws JMSException {
        prices = createTopic("prices");
        connection = started(factory, "shop");
        session = connection.createSession();
    }

    @Test
    void durableSubscriptionCollectsWhileItsConsumerIsAway() throws Exception {
        session.createDurableConsumer(prices, "audit");
        connection.close();
        publish(prices, "a");
        send(prices, NON_PERSISTENT, List.of("b"));
        assertThat(rest(session(factory, "shop", AUTO_ACKNOWLEDGE).createDurableSubscriber(prices, "audit")))
                .containsExactly("a", "b");
    }

    @Test
    void onlyAnUnsharedDurableSubscriptionNeedsAClientId() throws Exception {
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        assertThatThrownBy(() -> context.createDurableConsumer(prices, "audit"))
                .isInstanceOf(IllegalStateRuntimeException.class)
                .hasMessageContaining("client id");
        JMSConsumer shared = context.createSharedConsumer(prices, "audit");
        JMSConsumer durable = context.createSharedDurableConsumer(prices, "audit");
        publish(prices, "a");
        assertThat(shared.receiveBodyNoWait(String.class)).isEqualTo("a");
        assertThat(durable.receiveBodyNoWait(String.class)).isEqualTo("a");
        durable.close();
        context.unsubscribe("audit");
    }

    @Test
    void identityIsTheNameAndTheClientId() throws Exception {
        List<MessageConsumer> consumers = List.of(
                session.createSharedDurableConsumer(prices, "audit"),
                session.createSharedDurableConsumer(prices, "Audit"),
                session.createSharedDurableConsumer(prices, "aZ09_.-".repeat(19).substring(0, 128)),
                session.createSharedDurableConsumer(prices, "a;b\\c, d"),
                session(factory, "bank", AUTO_ACKNOWLEDGE).createSharedDurableConsumer(prices, "audit"),
                session(AUTO_ACKNOWLEDGE).createSharedDurableConsumer(prices, "audit"));
        publish(prices, "a");
        for (MessageConsumer consumer : consumers) {
            assertThat(rest(consumer)).containsExactly("a");
        }
    }

    @Test
    void sharedAndUnsharedDurableSubscriptionsClashEvenWhenIdle() throws Exception {
        session.createDurableConsumer(prices, "one").close();
        session.createSharedDurableConsumer(prices, "two").close();
        assertInUse(() -> session.createSharedDurableConsumer(prices, "one"));
        assertInUse(() -> session.createDurableConsumer(prices, "two"));
    }

    @Test
    void unsharedSubscriptionTakesOneConsumerAtATime() throws Exception {
        MessageConsumer first = session.createDurableConsumer(prices, "audit");
        Session other = connection.createSession();
        assertInUse(() -> session.createDurableConsumer(prices, "audit"));
        assertInUse(() -> other.createDurableConsumer(prices, "audit"));
        publish(prices, "a");
        first.close();
        assertThat(rest(other.createDurableConsumer(prices, "audit"))).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({"news, , false", "prices, JMSPriority = 4, false", "prices, , true"})
    void changeReplacesAnIdleSubscriptionAndDropsItsBacklog(String topic, String selector, boolean noLocal)
            throws Exception {
        createTopic("news");
        Topic changed = session.createTopic(topic);
        session.createDurableConsumer(prices, "audit").close();
        publish(prices, "old");
        MessageConsumer consumer = session.createDurableConsumer(changed, "audit", selector, noLocal);
        publish(changed, "new");
        assertThat(rest(consumer)).containsExactly("new");
    }

    @Test
    void changeIsRefusedWhileThereIsAConsumer() throws Exception {
        Topic news = createTopic("news");
        MessageConsumer durable = session.createSharedDurableConsumer(prices, "audit");
        session.createSharedConsumer(prices, "audit");
        publish(prices, "a");
        assertInUse(() -> session.createSharedDurableConsumer(news, "audit"));
        assertInUse(() -> session.createSharedDurableConsumer(prices, "audit", "a = 1"));
        assertInUse(() -> session.createSharedConsumer(news, "audit"));
        assertInUse(() -> session.createSharedConsumer(prices, "audit", "a = 1"));
        assertThat(rest(durable)).containsExactly("a");
    }

    @Test
    void sharedSubscriptionGivesEachMessageToOneConsumerAndEndsWithTheLast() throws Exception {
        Session last = session(AUTO_ACKNOWLEDGE);
        MessageConsumer one = session(AUTO_ACKNOWLEDGE).createSharedConsumer(prices, "work");
        MessageConsumer two = last.createSharedConsumer(prices, "work");
        publish(prices, "a", "b", "c", "d");
        assertThat(List.of(text(next(one)), text(next(two)))).containsExactly("a", "b");
        one.close();
        assertThat(text(next(two))).isEqualTo("c");
        two.close();
        assertThat(rest(session(AUTO_ACKNOWLEDGE).createSharedConsumer(prices, "work")))
                .isEmpty();
    }

    @Test
    void durableNoLocalLeavesOutEveryConnectionWithItsClientId() throws Exception {
        session.createDurableConsumer(prices, "audit", null, true);
        connection.close();
        Session later = session(factory, "shop", AUTO_ACKNOWLEDGE);
        later.createProducer(prices).send(later.createTextMessage("own"));
        publish(prices, "other");
        TopicSubscriber subscriber = later.createDurableSubscriber(prices, "audit", null, true);
        assertThat(subscriber.getNoLocal()).isTrue();
        assertThat(rest(subscriber)).containsExactly("other");
    }

    @Test
    void unsubscribeWaitsForTheConsumerAndItsUnsettledMessages() throws Exception {
        Session manual = connection.createSession(CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = manual.createDurableConsumer(prices, "audit");
        publish(prices, "a", "b");
        assertInUse(() -> session.unsubscribe("audit"));
        Message unsettled = next(consumer);
        consumer.close();
        assertInUse(() -> session.unsubscribe("audit"));
        unsettled.acknowledge();
        session.unsubscribe("audit");

        assertFails(
                () -> session.unsubscribe("audit"),
                InvalidDestinationException.class,
                ErrorCode.SUBSCRIPTION_NOT_FOUND);
        assertThat(rest(session.createDurableConsumer(prices, "audit"))).isEmpty();
    }

    @Test
    void unsubscribeCanFollowAnAutomaticReceiveAtOnce() throws Exception {
        for (int mode : List.of(AUTO_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE)) {
            MessageConsumer consumer = connection.createSession(mode).createDurableConsumer(prices, "audit");
            publish(prices, "a", "b", "c");
            next(consumer, 2);
            consumer.close();
            session.unsubscribe("audit");
            assertThatThrownBy(() -> session.unsubscribe("audit")).isInstanceOf(InvalidDestinationException.class);
        }
    }

    @Test
    void badArgumentsAreRefused() {
        assertThatThrownBy(() -> session.createDurableConsumer(null, "audit"))
                .isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.unsubscribe(null)).isInstanceOf(InvalidDestinationException.class);
        assertFails(() -> session.createSharedConsumer(prices, null), JMSException.class, ErrorCode.INVALID_ARGUMENT);
        assertFails(
                () -> session.createSharedDurableConsumer(prices, "audit", "a ="),
                InvalidSelectorException.class,
                ErrorCode.INVALID_SELECTOR);
        assertFails(() -> session.createTopic("a,b"), InvalidDestinationException.class, ErrorCode.INVALID_QUEUE_NAME);
        assertFails(
                () -> session.createQueue("topic:prices"),
                InvalidDestinationException.class,
                ErrorCode.INVALID_QUEUE_NAME);
    }

    private static void assertInUse(Step step) {
        assertFails(step, jakarta.jms.IllegalStateException.class, ErrorCode.SUBSCRIPTION_IN_USE);
    }
}
