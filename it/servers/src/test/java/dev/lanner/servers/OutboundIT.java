package dev.lanner.servers;

import static dev.lanner.servers.app.Queues.context;
import static dev.lanner.servers.app.Queues.drain;
import static dev.lanner.servers.app.Queues.lookUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lanner.msmq.MessageQueue;
import dev.lanner.servers.app.Outbound;
import dev.lanner.servers.app.Parcel;
import dev.lanner.servers.app.Queues;
import dev.lanner.servers.app.Rows;
import jakarta.inject.Inject;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs inside the server. */
@ExtendWith(ArquillianExtension.class)
class OutboundIT {
    private static final String QUEUE = "outbound";

    @Inject
    JMSContext jms;

    @Inject
    UserTransaction transaction;

    @Inject
    Rows rows;

    @Inject
    Outbound bean;

    @Deployment
    static WebArchive application() {
        return Wars.withTestLibraries("outbound", Outbound.class, Parcel.class, Queues.class, Rows.class);
    }

    /** A failed test must not fail the next. This also runs outside the server, where nothing is injected. */
    @AfterEach
    void cleanUp() throws Exception {
        if (transaction != null) {
            if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
                transaction.rollback();
            }
            drain(QUEUE);
        }
    }

    @Test
    void outsideATransactionEachCallCommitsItself() {
        jms.createProducer().send(queue(), "alone");

        assertThat(drain(QUEUE)).containsExactly("alone");
    }

    @Test
    void sendAndRowCommitTogether() throws Exception {
        transaction.begin();
        jms.createProducer().send(queue(), "both");
        rows.add("both");
        assertThat(isVisibleToOthers()).isFalse();
        transaction.commit();

        assertThat(drain(QUEUE)).containsExactly("both");
        assertThat(rows.take("both")).isOne();
    }

    @Test
    void receiveSendAndRowRollBackTogether() throws Exception {
        jms.createProducer().send(queue(), "kept");

        transaction.begin();
        assertThat(jms.createConsumer(queue()).receiveBody(String.class, 30_000))
                .isEqualTo("kept");
        jms.createProducer().send(queue(), "neither");
        rows.add("neither");
        transaction.rollback();

        Message again = Queues.receive(QUEUE);
        assertThat(again.getBody(String.class)).isEqualTo("kept");
        assertThat(again.getJMSRedelivered()).isTrue();
        assertThat(drain(QUEUE)).isEmpty();
        assertThat(rows.take("neither")).isZero();
    }

    @Test
    void messageQueueWorksInTheServersTransactionAndPool() throws Exception {
        try (var queue = new MessageQueue(QUEUE, lookUp(ConnectionFactory.class, "jms/lanner"))) {
            queue.send("order");

            transaction.begin();
            assertThat(queue.receive(Duration.ofSeconds(30)).getBody()).isEqualTo("order");
            queue.send("neither");
            transaction.rollback();

            transaction.begin();
            assertThat(queue.receive(Duration.ofSeconds(30)).getBody()).isEqualTo("order");
            queue.send("reply");
            rows.add("reply");
            assertThat(isVisibleToOthers()).isFalse();
            transaction.commit();
        }
        assertThat(drain(QUEUE)).containsExactly("reply");
        assertThat(rows.take("reply")).isOne();
    }

    @Test
    void classicConnectionClosedBeforeTheCommitStillCommits() throws Exception {
        transaction.begin();
        try (QueueConnection connection =
                lookUp(QueueConnectionFactory.class, Outbound.QUEUE_FACTORY).createQueueConnection()) {
            QueueSession session = connection.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            session.createSender(queue()).send(session.createTextMessage("closed early"));
        }
        rows.add("closed early");
        assertThat(isVisibleToOthers()).isFalse();
        transaction.commit();

        assertThat(drain(QUEUE)).containsExactly("closed early");
        assertThat(rows.take("closed early")).isOne();
    }

    @Test
    void oneSessionServesSeveralTransactionsAndTheTimeBetween() throws Exception {
        try (Connection connection =
                lookUp(ConnectionFactory.class, "jms/lanner").createConnection()) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(queue());

            transaction.begin();
            producer.send(session.createTextMessage("rolled back"));
            transaction.rollback();
            producer.send(session.createTextMessage("between"));
            transaction.begin();
            producer.send(session.createTextMessage("committed"));
            transaction.commit();
        }

        assertThat(drain(QUEUE)).containsExactly("between", "committed");
    }

    @Test
    void twoFactoriesShareOneOutcome() throws Exception {
        for (boolean commit : List.of(false, true)) {
            transaction.begin();
            try (JMSContext other = context(Outbound.POOL_OF_ONE)) {
                jms.createProducer().send(queue(), "first " + commit);
                other.createProducer().send(queue(), "second " + commit);
            }
            end(commit);
        }

        assertThat(drain(QUEUE)).containsExactly("first true", "second true");
    }

    @Test
    void innerTransactionOutlivesTheRollbackOfTheSuspendedOne() throws Exception {
        transaction.begin();
        jms.createProducer().send(queue(), "before");
        bean.sendInNewTransaction("inner");
        jms.createProducer().send(queue(), "after");
        transaction.rollback();

        assertThat(drain(QUEUE)).containsExactly("inner");
    }

    @Test
    void localTransactionFactoryFollowsTheTransaction() throws Exception {
        for (boolean commit : List.of(false, true)) {
            transaction.begin();
            try (JMSContext local = context(Outbound.LOCAL_TRANSACTION)) {
                local.createProducer().send(queue(), "local " + commit);
            }
            end(commit);
        }

        assertThat(drain(QUEUE)).containsExactly("local true");
    }

    @Test
    void nonTransactionalFactoryIgnoresTheTransaction() throws Exception {
        transaction.begin();
        try (JMSContext plain = context(Outbound.NO_TRANSACTION)) {
            plain.createProducer().send(queue(), "regardless");
        }
        transaction.rollback();

        assertThat(drain(QUEUE)).containsExactly("regardless");
    }

    @Test
    void poolOfOneGetsItsConnectionBackEveryTime() throws Exception {
        for (int round = 0; round < 10; round++) {
            sendThroughPoolOfOne("outside");
            for (boolean commit : List.of(false, true)) {
                transaction.begin();
                sendThroughPoolOfOne("inside " + commit);
                sendThroughPoolOfOne("inside " + commit);
                end(commit);
            }
        }

        assertThat(drain(QUEUE)).hasSize(30).containsOnly("outside", "inside true");
    }

    @Test
    void nextBorrowerInheritsNoConsumerOrTemporaryQueue() throws Exception {
        Queue temporary;
        MessageConsumer consumer;
        try (Connection connection =
                lookUp(ConnectionFactory.class, Outbound.POOL_OF_ONE).createConnection()) {
            Session session = connection.createSession();
            temporary = session.createTemporaryQueue();
            consumer = session.createConsumer(queue());
            connection.start();
            assertThat(consumer.receiveNoWait()).isNull();
        }

        try (JMSContext next = context(Outbound.POOL_OF_ONE)) {
            next.createProducer().send(queue(), "free");
            assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(jakarta.jms.IllegalStateException.class);
            assertThatThrownBy(() -> next.createProducer().send(temporary, "gone"))
                    .isInstanceOf(jakarta.jms.InvalidDestinationRuntimeException.class);
        }
        assertThat(Queues.receive(QUEUE).getJMSRedelivered()).isFalse();
    }

    @Test
    void workAfterATimeoutIsNotCommittedOnItsOwn() throws Exception {
        jms.createProducer().send(queue(), "kept");
        transaction.setTransactionTimeout(2);
        transaction.begin();
        transaction.setTransactionTimeout(0);
        try (JMSContext slow = context(Outbound.POOL_OF_ONE)) {
            assertThat(slow.createConsumer(queue()).receive(30_000)).isNotNull();
            slow.createProducer().send(queue(), "early");
            await().atMost(Duration.ofMinutes(1))
                    .pollInSameThread()
                    .until(() -> transaction.getStatus() != Status.STATUS_ACTIVE);
            // One server has rolled back by now, and the other has only marked the transaction.
            var unused = catchThrowable(() -> slow.createProducer().send(queue(), "late"));
        }
        assertThatThrownBy(transaction::commit).isInstanceOf(RollbackException.class);

        sendThroughPoolOfOne("next");
        assertThat(Queues.receive(QUEUE).getIntProperty("JMSXDeliveryCount")).isEqualTo(2);
        assertThat(drain(QUEUE)).containsExactly("next");
    }

    @Test
    void refusesWhatAContainerForbids() throws Exception {
        try (Connection connection =
                lookUp(ConnectionFactory.class, "jms/lanner").createConnection()) {
            MessageConsumer consumer = connection.createSession().createConsumer(queue());

            assertThatThrownBy(connection::createSession).isInstanceOf(JMSException.class);
            assertThatThrownBy(() -> consumer.setMessageListener(message -> {})).isInstanceOf(JMSException.class);
            assertThatThrownBy(connection::stop).isInstanceOf(JMSException.class);
        }
    }

    @Test
    void eachSignOnSendsAsItsOwnUser() throws Exception {
        transaction.begin();
        bean.sendAs("ann");
        bean.sendAs("bob");
        bean.sendAsContainer();
        transaction.commit();
        for (String user : List.of("bob", "ann")) {
            try (JMSContext lookedUp =
                    lookUp(ConnectionFactory.class, "jms/lanner").createContext(user, Queues.PASSWORD)) {
                lookedUp.createProducer().send(queue(), "later " + user);
            }
        }
        try (JMSContext defined = context(Outbound.QUEUE_FACTORY)) {
            defined.createProducer().send(queue(), "defined");
        }
        jms.createProducer().send(queue(), "default");

        List<String> sent = new ArrayList<>();
        while (sent.size() < 7) {
            Message message = Queues.receive(QUEUE);
            sent.add(message.getBody(String.class) + ": " + message.getStringProperty("JMSXUserID"));
        }
        assertThat(sent)
                .containsExactlyInAnyOrder(
                        "ann: ann",
                        "bob: bob",
                        "container: null",
                        "later bob: bob",
                        "later ann: ann",
                        "defined: shop",
                        "default: null");
        assertThatThrownBy(() -> lookUp(ConnectionFactory.class, "jms/lanner").createConnection("ann", "a guess"))
                .isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void publishingFollowsTheTransaction() throws Exception {
        Topic topic = lookUp(Topic.class, "jms/topic/configured");
        var factory = lookUp(TopicConnectionFactory.class, Outbound.TOPIC_FACTORY);
        try (TopicConnection connection = factory.createTopicConnection()) {
            connection.createTopicSession(false, Session.AUTO_ACKNOWLEDGE).createDurableSubscriber(topic, "all");
        }

        for (boolean commit : List.of(false, true)) {
            transaction.begin();
            jms.createProducer().send(topic, "news " + commit);
            end(commit);
        }

        try (JMSContext context = factory.createContext()) {
            JMSConsumer subscriber = context.createDurableConsumer(topic, "all");
            assertThat(subscriber.receiveBodyNoWait(String.class)).isEqualTo("news true");
            assertThat(subscriber.receiveNoWait()).isNull();
        }
    }

    @Test
    void declaredQueuesExist() {
        for (String name : List.of("jms/queue/configured", Outbound.OTHER_QUEUE)) {
            jms.createProducer().send(lookUp(Queue.class, name), name);
        }

        assertThat(drain("configured")).containsExactly("jms/queue/configured");
        assertThat(drain("outbound-other")).containsExactly(Outbound.OTHER_QUEUE);
    }

    @Test
    void objectOfTheApplicationIsReadOnlyWhereItIsAllowed() throws Exception {
        jms.createProducer().send(queue(), new Parcel("tea")).send(queue(), new Parcel("cake"));

        Message refused = Queues.receive(QUEUE);
        assertThatThrownBy(() -> refused.getBody(Parcel.class)).hasMessageContaining("allowedClasses");
        try (JMSContext allowing = context(Outbound.QUEUE_FACTORY)) {
            assertThat(allowing.createConsumer(queue()).receiveBody(Parcel.class, 30_000))
                    .isEqualTo(new Parcel("cake"));
        }
    }

    private static Queue queue() {
        return lookUp(Queue.class, Outbound.QUEUE);
    }

    private static boolean isVisibleToOthers() throws JMSException {
        try (JMSContext plain = context(Outbound.NO_TRANSACTION)) {
            return plain.createBrowser(queue()).getEnumeration().hasMoreElements();
        }
    }

    private static void sendThroughPoolOfOne(String text) {
        try (JMSContext only = context(Outbound.POOL_OF_ONE)) {
            only.createProducer().send(queue(), text);
        }
    }

    private void end(boolean commit) throws Exception {
        if (commit) {
            transaction.commit();
        } else {
            transaction.rollback();
        }
    }
}
