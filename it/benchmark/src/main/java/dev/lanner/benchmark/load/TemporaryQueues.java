package dev.lanner.benchmark.load;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;

/** Makes a temporary queue, passes one message through it and deletes it, over and over. */
public record TemporaryQueues(JmsMessaging messaging, Row row) {
    public Sample run() throws Exception {
        var ledger = new Ledger();
        var payload = new Payload(row);
        try (Connection connection = messaging.factory().createConnection()) {
            Session session = JmsMessaging.session(connection, row);
            MessageProducer producer = JmsMessaging.producer(session, null, row);
            connection.start();
            return Crew.repeat(row, () -> {
                TemporaryQueue queue = session.createTemporaryQueue();
                try (MessageConsumer consumer = session.createConsumer(queue)) {
                    producer.send(queue, payload.create(session, ledger.claim(1)));
                    ledger.arrive(payload.read(consumer.receive()));
                }
                queue.delete();
            });
        }
    }
}
