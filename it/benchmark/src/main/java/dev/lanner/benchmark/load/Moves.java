package dev.lanner.benchmark.load;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;

/**
 * Eight threads each take a message from one queue and send one to another, in an XA transaction. Half of them work in
 * each direction, so that the supply lasts. An instance runs once, and returns commits a second.
 */
public final class Moves {
    private static final int THREADS = 8;
    private static final List<String> QUEUES = List.of("orders", "invoices");

    /** In each queue: more than the read-ahead of all its consumers. */
    private static final int SUPPLY = 5_000;

    private static final int RECEIVE_MS = 200;

    private final Coordinator coordinator;
    private final Timing timing;
    private final Ledger ledger = new Ledger();
    private final AtomicInteger commits = new AtomicInteger();

    public Moves(Coordinator coordinator, Timing timing) {
        this.coordinator = coordinator;
        this.timing = timing;
    }

    public double between(Messaging messaging, XAConnectionFactory factory, Style style) throws Exception {
        for (String queue : QUEUES) {
            try (var sender = messaging.sender(queue, style.with(Style.Receipt.TRANSACTED))) {
                for (int sent = 0; sent < SUPPLY; sent += Style.BATCH) {
                    sender.sendBatch(ledger.claim(Style.BATCH));
                }
            }
        }
        double rate;
        try (var crew = new Crew()) {
            for (int i = 0; i < THREADS; i++) {
                XAConnection connection = factory.createXAConnection();
                XASession session = connection.createXASession();
                Coordinator.Work move = move(session, QUEUES.get(i % 2), QUEUES.get(1 - i % 2), style);
                connection.start();
                crew.start(() -> {
                    try (connection) {
                        repeat(crew, session.getXAResource(), move);
                    }
                });
            }
            rate = measure(crew);
        }
        ledger.collect(messaging, QUEUES.get(0), style);
        ledger.settle(messaging, QUEUES.get(1), style);
        return rate;
    }

    /** The same transactions, with resources that hold no messages in place of a provider. */
    public double ofNothing(Callable<XAResource> resources) throws Exception {
        try (var crew = new Crew()) {
            for (int i = 0; i < THREADS; i++) {
                XAResource resource = resources.call();
                crew.start(() -> repeat(crew, resource, () -> ledger.claim(1)));
            }
            return measure(crew);
        }
    }

    /** What is sent has a new number, so the ledger sees every receive and every send. */
    private Coordinator.Work move(XASession session, String from, String to, Style style) throws JMSException {
        MessageConsumer consumer = session.createConsumer(session.createQueue(from));
        MessageProducer producer = session.createProducer(session.createQueue(to));
        var body = new Body(style.bodyBytes());
        return () -> {
            Message taken = consumer.receive(RECEIVE_MS);
            if (taken == null) {
                return Messaging.END;
            }
            int number = JmsReceiver.read(taken, body);
            ledger.arrive(number);
            BytesMessage next = session.createBytesMessage();
            next.writeBytes(body.numbered(ledger.claim(1)));
            producer.send(next);
            return number;
        };
    }

    private void repeat(Crew crew, XAResource resource, Coordinator.Work work) throws Exception {
        Coordinator.Driver driver = coordinator.driver(resource);
        while (crew.measuring()) {
            if (driver.transact(work)) {
                commits.incrementAndGet();
            }
        }
    }

    private double measure(Crew crew) throws Exception {
        double rate = crew.measure(timing, commits::get);
        coordinator.check(commits.get());
        return rate;
    }
}
