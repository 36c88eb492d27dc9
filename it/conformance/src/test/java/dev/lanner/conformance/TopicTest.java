package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.Lanner;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Publishing, and the subscriptions that end with their consumer. */
class TopicTest extends OnEachTransport {
    private Topic prices;
    private Session session;

    @BeforeEach
    void createPrices() throws JMSException {
        prices = createTopic("prices");
        session = session(AUTO_ACKNOWLEDGE);
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void everySubscriberGetsInOrderWhatIsPublishedWhileItExists(int mode) throws Exception {
        send(prices, mode, List.of("unheard"));
        MessageConsumer first = session.createConsumer(prices);
        send(prices, mode, List.of("early"));
        MessageConsumer second = session(AUTO_ACKNOWLEDGE).createConsumer(prices);
        send(prices, mode, numbers(0, 300));

        assertThat(text(next(first))).isEqualTo("early");
        assertThat(rest(first)).isEqualTo(numbers(0, 300));
        assertThat(rest(second)).isEqualTo(numbers(0, 300));
    }

    @Test
    void subscriptionAndItsMessagesEndWithTheConsumer() throws Exception {

        MessageConsumer consumer = session.createConsumer(prices);
        publish(prices, "a");
        consumer.close();
        assertThat(admin.members(QueueName.topic("prices"))).isEmpty();
        assertThat(rest(session.createConsumer(prices))).isEmpty();
        assertThat(drain(queue("system$;deadletter"))).isEmpty();
    }

    @Test
    void queueAndTopicOfOneNameAreApart() throws Exception {
        Topic orders = createTopic("orders");
        MessageConsumer subscriber = session.createConsumer(orders);
        send("queued");
        publish(orders, "published");
        assertThat(orders).isNotEqualTo(ORDERS);
        assertThat(rest(subscriber)).containsExactly("published");
        assertThat(drain()).containsExactly("queued");
    }

    @Test
    void eachSelectorTakesItsOwn() throws Exception {
        MessageConsumer cheap = session.createConsumer(prices, "price < 4");
        MessageConsumer urgent = session.createConsumer(prices, "JMSPriority > 4");
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        context.createProducer().setProperty("price", 3).send(prices, "tea");
        context.createProducer().setProperty("price", 5).setPriority(9).send(prices, "cake");
        context.createProducer().send(prices, "nothing");
        assertThat(rest(cheap)).containsExactly("tea");
        assertThat(rest(urgent)).containsExactly("cake");
        assertThatThrownBy(() -> session.createConsumer(prices, "a ="))
                .isInstanceOf(InvalidSelectorException.class)
                .hasMessageContaining("position 4");
    }

    @Test
    void noLocalLeavesOutEverySessionOfItsOwnConnection() throws Exception {
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        JMSConsumer others = context.createConsumer(prices, null, true);
        JMSConsumer all = context.createConsumer(prices);
        context.createProducer().send(prices, "own");
        JMSContext sibling = closeLater(context.createContext(SESSION_TRANSACTED));
        sibling.createProducer().send(prices, "sibling");
        sibling.commit();
        publish(prices, "other");

        assertThat(others.receiveBodyNoWait(String.class)).isEqualTo("other");
        assertThat(others.receiveNoWait()).isNull();
        assertThat(all.receiveBodyNoWait(String.class)).isEqualTo("own");
        assertThat(all.receiveBodyNoWait(String.class)).isEqualTo("sibling");
    }

    @Test
    void transactionPublishesToAllOrNoneAndARollbackConcernsOneSubscriber() throws Exception {
        Session transacted = session(SESSION_TRANSACTED);
        MessageConsumer undecided = transacted.createConsumer(prices);
        MessageConsumer other = session.createConsumer(prices);
        MessageProducer producer = transacted.createProducer(prices);
        producer.send(transacted.createTextMessage("dropped"));
        transacted.rollback();
        producer.send(transacted.createTextMessage("a"));
        assertThat(rest(other)).isEmpty();
        transacted.commit();

        assertThat(counted(next(undecided))).isEqualTo("a#1");
        transacted.rollback();
        assertThat(counted(next(undecided))).isEqualTo("a#2");
        transacted.commit();
        assertThat(counted(next(other))).isEqualTo("a#1");
        assertThat(rest(undecided)).isEmpty();
    }

    @Test
    void closedSubscribersMessageCanStillBeCommittedWithItsReply() throws Exception {
        Session transacted = session(SESSION_TRANSACTED);
        try (MessageConsumer consumer = transacted.createConsumer(prices)) {
            publish(prices, "a");
            transacted.createProducer(ORDERS).send(next(consumer));
        }
        transacted.commit();
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void branchReceivesAndPublishesWithOneOutcome() throws Exception {
        Topic news = createTopic("news");
        MessageConsumer reader = session.createConsumer(news);
        Xa xa = xa(factory);
        MessageConsumer consumer = xa.session().createConsumer(prices);
        publish(prices, "a");
        for (int attempt = 1; attempt <= 2; attempt++) {
            Xid xid = Xa.xid("attempt " + attempt);
            xa.resource().start(xid, TMNOFLAGS);
            xa.session().createProducer(news).send(xa.session().createTextMessage(counted(next(consumer))));
            xa.resource().end(xid, TMSUCCESS);
            xa.resource().prepare(xid);
            assertThat(rest(reader)).isEmpty();
            if (attempt == 1) {
                xa.resource().rollback(xid);
            } else {
                xa.resource().commit(xid, false);
            }
        }
        assertThat(rest(reader)).containsExactly("a#2");
        assertThat(rest(consumer)).isEmpty();
    }

    @Test
    void preparedBranchCommitsAfterItsSubscriptionsHaveEnded() throws Exception {
        Xa xa = xa(factory);
        MessageConsumer reader = session.createConsumer(prices);
        MessageConsumer consumer = xa.session().createConsumer(prices);
        publish(prices, "a");
        Xid xid = Xa.xid("late");
        xa.resource().start(xid, TMNOFLAGS);
        xa.send(ORDERS, text(next(consumer)));
        xa.session().createProducer(prices).send(xa.session().createTextMessage("b"));
        xa.resource().end(xid, TMSUCCESS);
        xa.resource().prepare(xid);
        consumer.close();
        reader.close();
        xa.resource().commit(xid, false);
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void delayedMessageGoesToTheSubscriptionsThatExistedAtTheSend() throws Exception {
        MessageConsumer before = session.createConsumer(prices);
        long sent = System.nanoTime();
        context(AUTO_ACKNOWLEDGE).createProducer().setDeliveryDelay(200).send(prices, "later");
        MessageConsumer after = session.createConsumer(prices);
        assertThat(text(next(before))).isEqualTo("later");
        assertThat((System.nanoTime() - sent) / 1_000_000).isGreaterThanOrEqualTo(195);
        assertThat(rest(after)).isEmpty();
    }

    @Test
    void expiredMessageIsNotDelivered() throws Exception {
        MessageConsumer consumer = session.createConsumer(prices);
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        context.createProducer().setTimeToLive(1).send(prices, "stale");
        context.createProducer().setDeliveryDelay(50).send(ORDERS, "time has passed");
        next(session.createConsumer(ORDERS));
        publish(prices, "fresh");
        assertThat(rest(consumer)).containsExactly("fresh");
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void largeMessageReachesEachSubscriberWhole(int mode) throws Exception {
        List<MessageConsumer> consumers = List.of(session.createConsumer(prices), session.createConsumer(prices));
        byte[] body = new byte[900_000];
        new Random(1).nextBytes(body);
        context(AUTO_ACKNOWLEDGE).createProducer().setDeliveryMode(mode).send(prices, body);
        for (MessageConsumer consumer : consumers) {
            assertThat(Arrays.equals(next(consumer).getBody(byte[].class), body))
                    .isTrue();
            consumer.close();
        }
    }

    @Test
    void temporaryTopicBelongsToItsConnection() throws Exception {
        Connection owner = connection();
        owner.start();
        TemporaryTopic topic = owner.createSession().createTemporaryTopic();
        MessageConsumer consumer = owner.createSession().createConsumer(topic);
        publish(topic, "a");
        assertThat(next(consumer).getJMSDestination())
                .isInstanceOf(TemporaryTopic.class)
                .isEqualTo(topic);
        assertFails(() -> session.createConsumer(topic), InvalidDestinationException.class, ErrorCode.NOT_ALLOWED);
        assertIllegalState(topic::delete);
        consumer.close();
        topic.delete();
        assertThatThrownBy(() -> session(AUTO_ACKNOWLEDGE).createProducer(topic))
                .isInstanceOf(InvalidDestinationException.class);

        TemporaryTopic left = owner.createSession().createTemporaryTopic();
        owner.close();
        assertThatThrownBy(() -> session(AUTO_ACKNOWLEDGE).createProducer(left))
                .isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void missingTopicIsRefusedUnlessTheUrlCreatesIt() throws Exception {
        Topic missing = session.createTopic("missing");
        assertFails(
                () -> session.createProducer(missing), InvalidDestinationException.class, ErrorCode.QUEUE_NOT_FOUND);
        assertFails(
                () -> session.createConsumer(missing), InvalidDestinationException.class, ErrorCode.QUEUE_NOT_FOUND);
        MessageConsumer consumer =
                session(factory(url + "?createQueues=true"), AUTO_ACKNOWLEDGE).createConsumer(missing);
        publish(missing, "a");
        assertThat(rest(consumer)).containsExactly("a");
    }

    @Test
    void subscriberHearsThatItsTopicWasDeleted() throws Exception {
        MessageConsumer consumer = session.createConsumer(prices);
        var waiting = start(consumer::receive).blocked();
        admin.delete(QueueName.topic("prices"));
        assertFailure(waiting.failure(), InvalidDestinationException.class, ErrorCode.QUEUE_DELETED);
    }

    @Test
    void stalledSubscriberIsEndedAtTheQuotaUnlessItIsDurable() throws Exception {
        admin.create(QueueName.topic("small"), QueueSettings.DEFAULT, QueueProperties.DEFAULT.withQuotaBytes(10_000));
        Topic small = session.createTopic("small");
        MessageConsumer stalled = session.createConsumer(small);
        MessageProducer producer = session.createProducer(small);
        Step flood = () -> {
            for (int i = 0; i < 20; i++) {
                producer.send(session.createTextMessage("x".repeat(1_000)));
            }
        };
        flood.run();
        assertFails(stalled::receiveNoWait, InvalidDestinationException.class, ErrorCode.QUEUE_DELETED);
        session.createSharedDurableConsumer(small, "audit");
        assertFails(flood, ResourceAllocationException.class, ErrorCode.QUOTA_EXCEEDED);
    }

    @Test
    void poisonAndDeadLettersConcernOneDurableSubscription() throws Exception {
        Session manual = session(CLIENT_ACKNOWLEDGE);
        MessageConsumer audit = manual.createSharedDurableConsumer(prices, "audit");
        MessageConsumer other = session.createConsumer(prices);
        publish(prices, "bad");
        Lanner.poison(next(audit));
        context(AUTO_ACKNOWLEDGE).createProducer().setTimeToLive(1).send(prices, "stale");

        assertThat(drain(queue("subscription:audit;poison"))).containsExactly("bad");
        MessageConsumer deadLetters = session.createConsumer(queue("system$;deadletter"));
        assertThat(text(next(deadLetters))).isEqualTo("stale");
        assertThat(rest(other)).containsExactly("bad");
        assertThat(rest(deadLetters)).isEmpty();
    }

    @Test
    void listenerMayCloseItsOwnSubscriberAndSecondListenerMayJoinAStartedContext() throws Exception {
        JMSContext context = context(AUTO_ACKNOWLEDGE);
        List<String> seen = new CopyOnWriteArrayList<>();
        JMSConsumer once = context.createConsumer(prices);
        once.setMessageListener(listener(message -> {
            once.close();
            seen.add("once " + text(message));
        }));
        context.createConsumer(prices).setMessageListener(listener(message -> seen.add(text(message))));
        publish(prices, "a", "b");
        await().until(() ->
                seen.size() == 3 && admin.members(QueueName.topic("prices")).size() == 1);
        assertThat(seen).containsExactlyInAnyOrder("once a", "a", "b");
    }

    @Test
    void distributionListsFormatNameIsATopicOrAQueueToSendTo() throws Exception {
        String list = admin.describe(QueueName.topic("prices")).formatName();
        MessageConsumer consumer = session.createConsumer(session.createTopic(list));
        send(session.createQueue(list), PERSISTENT, List.of("a"));
        assertThat(session.createTopic(list).getTopicName()).isEqualTo(list).startsWith("DL=");
        assertThat(rest(consumer)).containsExactly("a");
    }

    @Test
    void eachProgramSeesItsOwnSpelling() throws Exception {
        Topic mine = session.createTopic("Prices");
        MessageConsumer consumer = session.createConsumer(mine);
        context(AUTO_ACKNOWLEDGE)
                .createProducer()
                .setJMSReplyTo(session.createQueue(".\\Private$\\Orders"))
                .send(session.createTopic("PRICES"), "a");
        Message received = next(consumer);

        assertThat(mine.getTopicName()).isEqualTo("Prices");
        assertThat(mine).isEqualTo(prices).hasSameHashCodeAs(prices);
        assertThat(((Topic) received.getJMSDestination()).getTopicName()).isEqualTo("Prices");
        assertThat(received.getJMSReplyTo()).isEqualTo(ORDERS);
        assertThat(((Queue) received.getJMSReplyTo()).getQueueName()).isEqualTo(".\\Private$\\Orders");
    }
}
