package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.QueueConnection;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicRequestor;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import java.util.List;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The interfaces that are only for queues or only for topics. */
class DomainsTest extends OnEachTransport {
    private Topic prices;

    @BeforeEach
    void createPrices() throws JMSException {
        prices = createTopic("prices");
    }

    @Test
    void queueInterfacesRefuseWhatIsOnlyForTopics() throws Exception {
        QueueConnection plain = closeLater(factory.createQueueConnection());
        XAQueueConnection xa = closeLater(factory.createXAQueueConnection());
        plain.setClientID("plain");
        xa.setClientID("xa");
        for (Session session : List.of(
                plain.createQueueSession(false, AUTO_ACKNOWLEDGE),
                xa.createXAQueueSession().getQueueSession())) {
            assertIllegalState(() -> session.createTopic("prices"));
            assertIllegalState(session::createTemporaryTopic);
            assertIllegalState(() -> session.createDurableSubscriber(prices, "a"));
            assertIllegalState(() -> session.createDurableConsumer(prices, "a"));
            assertIllegalState(() -> session.createSharedConsumer(prices, "a"));
            assertIllegalState(() -> session.createSharedDurableConsumer(prices, "a"));
            assertIllegalState(() -> session.unsubscribe("a"));
        }
        ServerSessionPool pool = () -> null;
        for (Connection connection : List.of(plain, xa)) {
            assertIllegalState(() -> connection.createDurableConnectionConsumer(prices, "a", null, pool, 1));
            assertIllegalState(() -> connection.createSharedConnectionConsumer(prices, "a", null, pool, 1));
            assertIllegalState(() -> connection.createSharedDurableConnectionConsumer(prices, "a", null, pool, 1));
            assertThat(connection.createSession().createTopic("prices")).isEqualTo(prices);
        }
    }

    @Test
    void topicSessionRefusesWhatIsOnlyForQueues() throws Exception {
        for (Session session : List.of(
                closeLater(factory.createTopicConnection()).createTopicSession(false, AUTO_ACKNOWLEDGE),
                closeLater(factory.createXATopicConnection())
                        .createXATopicSession()
                        .getTopicSession())) {
            assertIllegalState(() -> session.createQueue("orders"));
            assertIllegalState(session::createTemporaryQueue);
            assertIllegalState(() -> session.createBrowser(ORDERS));
        }
    }

    @Test
    void publisherAndSubscriberWork() throws Exception {
        TopicSession session = topicSession();
        TopicSubscriber subscriber = session.createSubscriber(prices, "JMSPriority > 1", false);
        TopicPublisher bound = session.createPublisher(prices);
        TopicPublisher unbound = session.createPublisher(null);
        bound.publish(session.createTextMessage("a"));
        bound.publish(session.createTextMessage("unselected"), PERSISTENT, 1, 0);
        unbound.publish(prices, session.createTextMessage("b"));
        unbound.publish(prices, session.createTextMessage("urgent"), PERSISTENT, 9, 0);

        assertThat(rest(subscriber)).containsExactly("urgent", "a", "b");
        assertThat(List.of(subscriber.getTopic(), bound.getTopic())).containsOnly(prices);
        assertThat(unbound.getTopic()).isNull();
        assertThat(subscriber.getNoLocal()).isFalse();
        assertThat(subscriber.getMessageSelector()).isEqualTo("JMSPriority > 1");
        assertThatThrownBy(() -> unbound.publish(session.createMessage()))
                .isInstanceOf(UnsupportedOperationException.class);
        subscriber.close();
        assertIllegalState(subscriber::getTopic);
    }

    @Test
    void topicRequestorGetsItsReplies() throws Exception {
        Session service = session(AUTO_ACKNOWLEDGE);
        service.createConsumer(prices)
                .setMessageListener(listener(request -> service.createProducer((TemporaryTopic) request.getJMSReplyTo())
                        .send(service.createTextMessage("re " + text(request)))));
        TopicSession session = topicSession();
        var requestor = new TopicRequestor(session, prices);
        assertThat(text(requestor.request(session.createTextMessage("a")))).isEqualTo("re a");
        assertThat(text(requestor.request(session.createTextMessage("b")))).isEqualTo("re b");
        requestor.close();
    }

    @Test
    void xaContextPublishesInItsBranch() throws Exception {
        XAJMSContext context = closeLater(factory.createXAContext());
        MessageConsumer consumer = topicSession().createSubscriber(prices);
        Xid xid = Xa.xid("context");
        context.getXAResource().start(xid, TMNOFLAGS);
        context.createProducer().send(context.createTopic("prices"), "a");
        context.getXAResource().end(xid, TMSUCCESS);
        assertThat(rest(consumer)).isEmpty();
        context.getXAResource().commit(xid, true);
        assertThat(rest(consumer)).containsExactly("a");
    }

    private TopicSession topicSession() throws JMSException {
        TopicConnection connection = closeLater(factory.createTopicConnection());
        connection.start();
        return connection.createTopicSession(false, AUTO_ACKNOWLEDGE);
    }
}
