package dev.lanner.samples.msmq;

import dev.lanner.jms.Lanner;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionType;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A payment to an unknown account fails twice and is set aside, so that the next one can pass. Once the account is open,
 * it is tried again. With {@code lanner queue set NAME --max-attempts 2}, the queue manager sets it aside by itself.
 */
public final class Poison {
    private static final String QUEUE = "sample-payments";
    private static final int ATTEMPTS_MAX = 2;
    private static final Duration WAIT = Duration.ofSeconds(10);

    private final Set<String> accounts = new HashSet<>(Set.of("Bo"));
    private final String api;

    private Poison(String api) {
        this.api = api;
    }

    public static void main(String[] args) throws JMSException {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            new Poison("MessageQueue").withMessageQueue(queues.create(QUEUE, true));
            new Poison("JMS").withJms(context);
            queues.delete(QUEUE);
        }
    }

    private void withMessageQueue(MessageQueue payments) {
        MessageQueue poison = payments.getSubqueue("poison");
        List.of("Al", "Bo").forEach(account -> payments.send(account, MessageQueueTransactionType.SINGLE));
        drain(payments, poison);

        accounts.add("Al");
        poison.move(poison.peek(WAIT).getLookupId(), payments, MessageQueueTransactionType.SINGLE);
        drain(payments, poison);
    }

    private void drain(MessageQueue payments, MessageQueue poison) {
        while (payments.getMessageCount() > 0) {
            Message next = payments.peek(WAIT);
            try (var transaction = new MessageQueueTransaction()) { // Aborts unless it is committed.
                transaction.begin();
                if (next.getAbortCount() >= ATTEMPTS_MAX) {
                    payments.move(next.getLookupId(), poison, transaction);
                    transaction.commit();
                } else if (pay(
                        String.valueOf(payments.receive(WAIT, transaction).getBody()))) {
                    transaction.commit();
                }
            }
        }
    }

    private void withJms(JMSContext context) throws JMSException {
        Queue payments = context.createQueue(QUEUE);
        context.createProducer().send(payments, "Al").send(payments, "Bo");
        context.commit();
        drain(context, payments);

        accounts.add("Al");
        try (JMSConsumer poison = context.createConsumer(context.createQueue(QUEUE + ";poison"))) {
            Lanner.move(poison.receive(WAIT.toMillis()), payments);
            context.commit();
        }
        drain(context, payments);
    }

    private void drain(JMSContext context, Queue payments) throws JMSException {
        try (JMSConsumer consumer = context.createConsumer(payments)) {
            for (jakarta.jms.Message next; (next = consumer.receiveNoWait()) != null; ) {
                if (next.getIntProperty(LannerProperties.ABORT_COUNT) >= ATTEMPTS_MAX) {
                    Lanner.poison(next);
                    context.commit();
                } else if (pay(next.getBody(String.class))) {
                    context.commit();
                } else {
                    context.rollback();
                }
            }
        }
    }

    private boolean pay(String account) {
        boolean known = accounts.contains(account);
        System.out.println(api + (known ? ": paid " : ": cannot pay ") + account);
        return known;
    }
}
