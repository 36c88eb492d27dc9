package dev.lanner.conformance;

import static dev.lanner.conformance.FaultyProxy.Flow.LOSE;
import static dev.lanner.conformance.FaultyProxy.Flow.PASS;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics through lost links and restarts. */
class TopicRecoveryTest extends BehindProxy {
    private Topic prices;

    @BeforeEach
    void createPrices() throws JMSException {
        prices = createTopic("prices");
    }

    @Test
    void durableSubscriptionKeepsItsRulesAndItsPersistentMessagesThroughARestart() throws Exception {
        Connection connection = started(remote, "shop");
        Session session = connection.createSession();
        session.createDurableConsumer(prices, "audit", "JMSPriority = 4", true).close();
        String large = "x".repeat(600_000);
        publish(prices, "a", large);
        restart();
        session.createProducer(prices).send(session.createTextMessage("own"));
        context(AUTO_ACKNOWLEDGE).createProducer().setPriority(5).send(prices, "unselected");
        publish(prices, "b");
        List<String> texts = rest(session.createDurableConsumer(prices, "audit", "JMSPriority = 4", true));
        assertThat(texts.equals(List.of("a", large, "b"))).isTrue();
    }

    @Test
    void bodyOutlivesTheSubscribersThatHaveFinishedWithIt() throws Exception {
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageConsumer quick = session.createSharedDurableConsumer(prices, "quick");
        session.createSharedDurableConsumer(prices, "gone").close();
        session.createSharedDurableConsumer(prices, "slow").close();
        publish(prices, "a");
        next(quick);
        session.unsubscribe("gone");
        restart();
        assertThat(rest(quick)).isEmpty();
        assertThat(rest(session.createSharedDurableConsumer(prices, "slow"))).containsExactly("a");
        assertThatThrownBy(() -> session.unsubscribe("gone")).isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void subscribersMissNothingWhileTheirLinkIsDown() throws Exception {
        Session session = session(remote, "shop", AUTO_ACKNOWLEDGE);
        List<MessageConsumer> consumers = List.of(
                session.createConsumer(prices),
                session.createSharedConsumer(prices, "work"),
                session.createDurableConsumer(prices, "audit"));
        publish(prices, "before");
        proxy.down();
        publish(prices, "during");
        proxy.up();
        for (MessageConsumer consumer : consumers) {
            assertThat(next(consumer, 2)).containsExactly("before", "during");
        }
    }

    @Test
    void subscribersAndATemporaryTopicCarryOnAfterARestart() throws Exception {
        Session session = session(remote, "shop", AUTO_ACKNOWLEDGE);
        Topic temporary = session.createTemporaryTopic();
        List<MessageConsumer> consumers = List.of(
                session.createConsumer(prices, null, true),
                session.createConsumer(temporary),
                session.createDurableConsumer(prices, "audit", null, true));
        session.createProducer(prices).send(session.createTextMessage("own"));
        restart();
        session.createProducer(prices).send(session.createTextMessage("own"));
        publish(prices, "a");
        publish(temporary, "a");
        for (MessageConsumer consumer : consumers) {
            assertThat(rest(consumer)).containsExactly("a");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void publishWhoseReplyIsLostReachesEachSubscriptionOnce(boolean restart) throws Exception {
        Session local = session(AUTO_ACKNOWLEDGE);
        MessageConsumer witness = local.createSharedDurableConsumer(prices, "witness");
        local.createSharedDurableConsumer(prices, "audit").close();
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageConsumer own = session(remote, AUTO_ACKNOWLEDGE).createSharedDurableConsumer(prices, "third");
        MessageProducer producer = session.createProducer(prices);
        proxy.set(PASS, LOSE);
        var sending = begin(() -> producer.send(session.createTextMessage("a")));
        next(witness);
        Step fault = restart ? this::restart : proxy::cut;
        fault.run();
        sending.get();
        assertThat(rest(local.createSharedDurableConsumer(prices, "audit"))).containsExactly("a");
        assertThat(rest(own)).containsExactly("a");
    }

    @Test
    void resentPublishIsStillKnownAsLocal() throws Exception {
        Session session = session(remote, AUTO_ACKNOWLEDGE);
        MessageConsumer others = session.createConsumer(prices, null, true);
        MessageProducer producer = session.createProducer(prices);
        proxy.set(LOSE, PASS);
        var sending =
                begin(() -> producer.send(session.createTextMessage("own"))).blocked();
        proxy.cut();
        sending.get();
        publish(prices, "other");
        assertThat(rest(others)).containsExactly("other");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void preparedBranchKeepsWhatItPublishedAndReceivedThroughARestart(boolean commit) throws Exception {
        Session session = session(AUTO_ACKNOWLEDGE);
        session.createSharedDurableConsumer(prices, "audit").close();
        Xa xa = xa(remote);
        MessageConsumer consumer = xa.session().createSharedDurableConsumer(prices, "work");
        publish(prices, "a");
        Xid xid = Xa.xid("topic");
        xa.resource().start(xid, TMNOFLAGS);
        xa.session().createProducer(prices).send(xa.session().createTextMessage("re " + text(next(consumer))));
        xa.resource().end(xid, TMSUCCESS);
        xa.resource().prepare(xid);
        xa.close();
        restart();

        assertIllegalState(() -> session.unsubscribe("work"));
        MessageConsumer work = session.createSharedDurableConsumer(prices, "work");
        assertThat(rest(work)).isEmpty();
        if (commit) {
            factory.recoveryResource().commit(xid, false);
        } else {
            factory.recoveryResource().rollback(xid);
        }
        assertThat(rest(work)).containsExactly(commit ? "re a" : "a");
        assertThat(rest(session.createSharedDurableConsumer(prices, "audit")))
                .isEqualTo(commit ? List.of("a", "re a") : List.of("a"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void subscribersMissAndRepeatNothingWhileLinksAreCutAgainAndAgain(boolean durable) throws Exception {
        int count = 100;
        Connection connection = started(remote, "shop");
        List<String> listened = new CopyOnWriteArrayList<>();
        List<String> served = new CopyOnWriteArrayList<>();
        Session session = connection.createSession();
        (durable ? session.createDurableConsumer(prices, "listener") : session.createConsumer(prices))
                .setMessageListener(listener(message -> listened.add(text(message))));
        Session serving = connection.createSession();
        serving.setMessageListener(listener(message -> served.add(text(message))));
        ServerSessionPool pool = () -> inline(serving);
        ConnectionConsumer consumer = durable
                ? connection.createDurableConnectionConsumer(prices, "server", null, pool, 3)
                : connection.createConnectionConsumer(prices, null, pool, 3);
        closeLater(consumer::close);

        Session sender = session(remote, AUTO_ACKNOWLEDGE);
        MessageProducer producer = sender.createProducer(prices);
        var random = new Random(1);
        for (String number : numbers(0, count)) {
            producer.send(sender.createTextMessage(number));
            if (durable && number.equals("50")) {
                restart();
            } else if (random.nextInt(12) == 0) {
                proxy.cut();
            }
        }
        await().until(() -> listened.size() >= count && served.size() >= count);
        assertThat(listened).isEqualTo(numbers(0, count));
        assertThat(served).isEqualTo(numbers(0, count));
    }

    @Test
    void delayedMessageOutlivesARestart() throws Exception {
        MessageConsumer consumer = session(remote, AUTO_ACKNOWLEDGE).createSharedDurableConsumer(prices, "audit");
        long sent = System.currentTimeMillis();
        context(AUTO_ACKNOWLEDGE).createProducer().setDeliveryDelay(400).send(prices, "later");
        restart();
        assertThat(text(next(consumer))).isEqualTo("later");
        assertThat(System.currentTimeMillis() - sent).isGreaterThanOrEqualTo(390);
    }
}
