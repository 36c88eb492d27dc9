package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.ContainerConnection;
import dev.lanner.jms.message.Messages;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicSession;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Topics on the connections that a container's pool lends. */
class ContainerTopicTest extends OnEachTransport {
    private Topic prices;
    private Client client;

    private final class Pooled implements ContainerConnection.Lender {
        private final ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC);

        ContainerConnection lend(String clientId) throws JMSException {
            var handle = new ContainerConnection(client, Messages.allowing(""), clientId, this);
            handle.start();
            return handle;
        }

        @Override
        public ClientSession session() {
            return session;
        }

        @Override
        public boolean enlist() {
            return false;
        }

        @Override
        public void closed(ContainerConnection connection) {
            connection.invalidate();
        }

        @Override
        public void failed(LannerException failure) {}
    }

    @BeforeEach
    void connect() throws JMSException {
        prices = createTopic("prices");
        client = closeLater(closeLater(new Connector(LannerUrl.parse(url))).connect(Login.NONE));
        client.start();
    }

    @Test
    void consumersKeepTheirSubscriptionsWhenTheirHandleMovesAndTheOldSessionCloses() throws Exception {
        var first = new Pooled();
        ContainerConnection handle = first.lend("shop");
        Session session = handle.createSession();
        List<MessageConsumer> consumers = List.of(
                session.createConsumer(prices),
                session.createSharedConsumer(prices, "work"),
                session.createDurableConsumer(prices, "audit"),
                session.createSharedDurableConsumer(prices, "books"));
        publish(prices, "before");
        handle.moveTo(new Pooled());
        first.session().close();
        publish(prices, "between");
        handle.moveTo(new Pooled());
        for (MessageConsumer consumer : consumers) {
            assertThat(rest(consumer)).containsExactly("before", "between");
        }
        handle.moveTo(new Pooled());
        publish(prices, "after");
        for (MessageConsumer consumer : consumers) {
            assertThat(rest(consumer)).containsExactly("after");
        }
    }

    @Test
    void noLocalTellsApartTheHandlesOfOnePooledSession() throws Exception {
        var pooled = new Pooled();
        Session mine = pooled.lend(null).createSession();
        Session theirs = pooled.lend(null).createSession();
        MessageConsumer others = mine.createConsumer(prices, null, true);
        mine.createProducer(prices).send(mine.createTextMessage("own"));
        theirs.createProducer(prices).send(theirs.createTextMessage("other"));
        mine.createProducer(prices).send(mine.createTextMessage("own"));
        assertThat(rest(others)).containsExactly("other");
    }

    @Test
    void temporaryTopicBelongsToItsHandle() throws Exception {
        var pooled = new Pooled();
        ContainerConnection handle = pooled.lend(null);
        Session own = handle.createSession();
        Session other = pooled.lend(null).createSession();
        TemporaryTopic topic = own.createTemporaryTopic();
        assertFails(() -> other.createConsumer(topic), InvalidDestinationException.class, ErrorCode.NOT_ALLOWED);
        assertThat(handle.invalidate()).containsExactly(QueueName.topic(topic.getTopicName()));
    }

    @Test
    void containersRulesHoldForTheTopicInterfaces() throws Exception {
        ContainerConnection handle = new Pooled().lend("shop");
        TopicSession session = handle.createTopicSession(true, SESSION_TRANSACTED);
        assertThat(session.getAcknowledgeMode()).isEqualTo(AUTO_ACKNOWLEDGE);
        assertIllegalState(() -> handle.createTopicSession(false, AUTO_ACKNOWLEDGE));
        assertIllegalState(session::createTemporaryQueue);
        assertIllegalState(() -> handle.createDurableConnectionConsumer(prices, "audit", null, () -> null, 1));
        assertThatThrownBy(session::run).isInstanceOf(IllegalStateRuntimeException.class);
    }
}
