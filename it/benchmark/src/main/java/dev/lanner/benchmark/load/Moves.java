package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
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
 * each direction, so that the supply lasts. An instance runs once, and counts commits.
 */
public final class Moves {
    private static final int THREADS = 8;

    /** In each queue: more than the read-ahead of all its consumers. */
    private static final int SUPPLY = 5_000;

    private static final int RECEIVE_MS = 200;

    private final Coordinator coordinator;
    private final Row row;
    private final List<Row> queues;
    private final Ledger ledger = new Ledger();
    private final AtomicInteger commits = new AtomicInteger();

    public Moves(Coordinator coordinator, Row row) {
        this.coordinator = coordinator;
        this.row = row;
        queues = List.of(row, row.beside("invoices"));
    }

    public Sample between(Messaging messaging, XAConnectionFactory factory) throws Exception {
        for (Row queue : queues) {
            messaging.fill(queue.with(DEPTH, SUPPLY), ledger);
        }
        Sample rate;
        try (var crew = new Crew()) {
            for (int i = 0; i < THREADS; i++) {
                XAConnection connection = factory.createXAConnection();
                XASession session = connection.createXASession();
                Coordinator.Work move = move(session, queues.get(i % 2), queues.get(1 - i % 2));
                connection.start();
                crew.start(() -> {
                    try (connection) {
                        repeat(crew, session.getXAResource(), move);
                    }
                });
            }
            rate = measure(crew);
        }
        Ledger.collect(messaging, queues.get(0), ledger::arrive);
        ledger.settle(messaging, queues.get(1));
        return rate;
    }

    /** The same transactions, with resources that hold no messages in place of a provider. */
    public Sample ofNothing(Callable<XAResource> resources) throws Exception {
        try (var crew = new Crew()) {
            for (int i = 0; i < THREADS; i++) {
                XAResource resource = resources.call();
                crew.start(() -> repeat(crew, resource, () -> ledger.claim(1)));
            }
            return measure(crew);
        }
    }

    /** What is sent has a new number, so the ledger sees every receive and every send. */
    private Coordinator.Work move(XASession session, Row from, Row to) throws JMSException {
        MessageConsumer consumer = session.createConsumer(session.createQueue(from.text(QUEUE)));
        MessageProducer producer = JmsMessaging.producer(session, session.createQueue(to.text(QUEUE)), row);
        var payload = new Payload(row);
        return () -> {
            Message taken = consumer.receive(RECEIVE_MS);
            if (taken == null) {
                return Messaging.END;
            }
            int number = payload.read(taken);
            ledger.arrive(number);
            producer.send(payload.create(session, ledger.claim(1)));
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

    private Sample measure(Crew crew) throws Exception {
        Sample rate = crew.measure(row, commits::get);
        coordinator.check(commits.get());
        return rate;
    }
}
