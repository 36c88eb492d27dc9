package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.Random;

/** A new consumer takes one random message of a deep queue by its correlation id, over and over. */
public final class Correlation {
    private final JmsMessaging messaging;
    private final Row row;
    private final Payload payload;
    private final Ledger ledger = new Ledger();
    private final Random random = new Random(1);

    /** The numbers in the queue are the first {@code depth} of these. */
    private final int[] waiting;

    private int depth;

    public Correlation(JmsMessaging messaging, Row row) {
        this.messaging = messaging;
        this.row = row;
        payload = new Payload(row);
        waiting = new int[row.number(DEPTH)];
    }

    public Sample run() throws Exception {
        Sample rate;
        try (var sender = messaging.sender(row.with(BATCH, Messaging.BULK));
                Connection connection = messaging.factory().createConnection()) {
            Session session = JmsMessaging.session(connection, row);
            connection.start();
            topUp(sender);
            takeOne(session); // The first look-up may build an index, and is not timed.
            rate = Crew.repeat(row, () -> {
                takeOne(session);
                topUp(sender);
            });
        }
        ledger.settle(messaging, row);
        return rate;
    }

    /** Sends whole batches only, so that keeping the depth costs little beside the look-ups. */
    private void topUp(JmsSender sender) throws Exception {
        while (depth + Messaging.BULK <= waiting.length) {
            int first = ledger.claim(Messaging.BULK);
            sender.send(first, Messaging.BULK);
            for (int i = 0; i < Messaging.BULK; i++) {
                waiting[depth++] = first + i;
            }
        }
    }

    private void takeOne(Session session) throws JMSException {
        int slot = random.nextInt(depth);
        int wanted = waiting[slot];
        waiting[slot] = waiting[--depth];
        String selector = "JMSCorrelationID = '" + JmsSender.correlationId(wanted) + "'";
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(row.text(QUEUE)), selector)) {
            int found = payload.read(consumer.receive());
            if (found != wanted) {
                throw new IllegalStateException("A look-up of message " + wanted + " gave message " + found + ".");
            }
            ledger.arrive(found);
        }
    }
}
