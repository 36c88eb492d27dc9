package dev.lanner.conformance.msmq.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.Lanner;
import dev.lanner.jms.LannerProperties;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an author who uses only JMS gets of MSMQ's features. */
class JmsPropertiesTest extends RulesFixture {
    private JMSContext context;
    private JMSContext transacted;

    @BeforeEach
    void connect() {
        context = closeLater(factory.createContext());
        transacted = closeLater(factory.createContext(JMSContext.SESSION_TRANSACTED));
    }

    @Test
    void aListenerGetsReceiptsWithTheOriginalsId() throws Exception {
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        closeLater(factory.createContext()).createConsumer(queue("receipts")).setMessageListener(heard::add);
        Message sent = context.createTextMessage("a");
        asking(LannerProperties.POSITIVE_ARRIVAL | LannerProperties.POSITIVE_RECEIVE)
                .setProperty(LannerProperties.LABEL, "Label")
                .send(queue("orders"), sent);
        next("orders", null);

        for (int messageClass : List.of(0x0002, 0x4000)) {
            Message receipt = heard.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(receipt.getIntProperty(LannerProperties.CLASS)).isEqualTo(messageClass);
            assertThat(receipt.getJMSCorrelationID()).isEqualTo(sent.getJMSMessageID());
            assertThat(receipt.getJMSReplyTo()).isEqualTo(queue("orders"));
            assertThat(receipt.getStringProperty(LannerProperties.LABEL)).isEqualTo("Label");
        }
    }

    @Test
    void aTimeToLiveEndsInANegativeReceiptAndACustomDeadLetter() throws JMSException {
        admin.create(QueueName.parse("work"), QueueSettings.DEFAULT);
        asking(LannerProperties.POSITIVE_ARRIVAL | LannerProperties.NEGATIVE_RECEIVE)
                .setProperty(LannerProperties.DEAD_LETTER_QUEUE, "ledger")
                .setTimeToLive(1)
                .send(queue("work"), "a");

        assertThat(next("receipts", LannerProperties.CLASS + " = 49154").getBody(String.class))
                .isEqualTo("a");
        assertThat(next("ledger", null).getStringProperty(LannerProperties.REASON))
                .isEqualTo("EXPIRED");
    }

    @Test
    void journalsAndDeadLetterQueuesCanBeConsumedInATransaction() {
        orders.setUseJournalQueue(true);
        context.createProducer().setProperty(LannerProperties.JOURNAL, true).send(queue("orders"), "a");
        next("orders", null);
        context.createProducer().setTimeToLive(1).send(queue("orders"), "a");

        for (String name : List.of("orders;journal", "system$;journal", "system$;deadletter")) {
            assertThat(transacted.createConsumer(queue(name)).receiveBody(String.class, PATIENCE.toMillis()))
                    .isEqualTo("a");
            transacted.commit();
            assertThat(status(name).messages()).isZero();
        }
    }

    @Test
    void aTransactionsBoundariesAreProperties() throws JMSException {
        transacted.createProducer().send(queue("ledger"), "a").send(queue("ledger"), "b");
        transacted.commit();

        Message last = next("ledger", LannerProperties.LAST_IN_TRANSACTION + " = TRUE");
        Message first = next(
                "ledger",
                LannerProperties.TRANSACTION_ID + " = " + last.getLongProperty(LannerProperties.TRANSACTION_ID));
        assertThat(last.getBody(String.class)).isEqualTo("b");
        assertThat(last.getBooleanProperty(LannerProperties.FIRST_IN_TRANSACTION))
                .isFalse();
        assertThat(first.getBooleanProperty(LannerProperties.FIRST_IN_TRANSACTION))
                .isTrue();
        assertThat(first.getLongProperty(LannerProperties.LOOKUP_ID))
                .isLessThan(last.getLongProperty(LannerProperties.LOOKUP_ID));
    }

    @Test
    void aPlainSendToATransactionalQueueIsATransactionOfItsOwn() throws JMSException {
        context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT).send(queue("ledger"), "a");

        Message message = next("ledger", null);
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(message.getBooleanProperty(LannerProperties.FIRST_IN_TRANSACTION))
                .isTrue();
        assertThat(message.getBooleanProperty(LannerProperties.LAST_IN_TRANSACTION))
                .isTrue();
    }

    @Test
    void aCommitMovesOrRejectsWhatItWasToldTo() throws JMSException {
        asking(LannerProperties.NEGATIVE_RECEIVE).send(queue("ledger"), "moved").send(queue("ledger"), "rejected");
        JMSConsumer consumer = transacted.createConsumer(queue("ledger"));
        Lanner.move(consumer.receive(PATIENCE.toMillis()), queue("ledger;later"));
        Lanner.reject(consumer.receive(PATIENCE.toMillis()));
        transacted.commit();

        assertThat(next("ledger;later", null).getIntProperty(LannerProperties.MOVE_COUNT))
                .isOne();
        assertThat(next("system$;deadxact", null).getIntProperty(LannerProperties.CLASS))
                .isEqualTo(0xC004);
        assertThat(texts(receipts)).containsExactly("rejected");
    }

    @Test
    void aDeadLetterThatIsSentAgainLosesWhatTheQueueManagerSet() throws JMSException {
        context.createProducer().setTimeToLive(1).send(queue("orders"), "a");
        Message dead = next("system$;deadletter", null);

        context.createProducer().send(dead.getJMSDestination(), dead);

        assertThat(next("orders", null).propertyExists(LannerProperties.CLASS)).isFalse();
    }

    @Test
    void aSlipInAPropertyOrAFullQueueFailsTheSend() {
        Map<String, Object> slips = Map.of(
                LannerProperties.ACKNOWLEDGE,
                16,
                LannerProperties.JOURNAL,
                "yes",
                LannerProperties.DEAD_LETTER_QUEUE,
                "missing",
                LannerProperties.LABEL,
                "l".repeat(250));
        slips.forEach((name, value) -> assertThatThrownBy(
                        () -> context.createProducer().setProperty(name, value).send(queue("ledger"), "a"))
                .as(name)
                .isInstanceOf(JMSRuntimeException.class));
        ledger.setMaximumQueueSize(0);

        assertThatThrownBy(() -> context.createProducer().send(queue("ledger"), "a"))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("quota");
        assertThat(ledger.getMessageCount()).isZero();
    }

    private JMSProducer asking(int flags) {
        return context.createProducer()
                .setProperty(LannerProperties.ACKNOWLEDGE, flags)
                .setProperty(LannerProperties.ADMIN_QUEUE, ".\\Private$\\Receipts");
    }

    private Message next(String queue, String selector) {
        try (JMSConsumer consumer = context.createConsumer(queue(queue), selector)) {
            Message message = consumer.receive(PATIENCE.toMillis());
            assertThat(message).as("the next message of %s", queue).isNotNull();
            return message;
        }
    }

    private Queue queue(String name) {
        return context.createQueue(name);
    }
}
