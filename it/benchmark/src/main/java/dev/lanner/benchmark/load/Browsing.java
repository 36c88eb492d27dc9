package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.Enumeration;
import java.util.concurrent.atomic.AtomicInteger;

/** Browses a deep queue from end to end, over and over, and counts the messages seen. */
public record Browsing(JmsMessaging messaging, Row row) {
    public Sample run() throws Exception {
        var ledger = new Ledger();
        var seen = new AtomicInteger();
        messaging.fill(row, ledger);
        Sample rate;
        try (var crew = new Crew();
                Connection connection = messaging.factory().createConnection()) {
            Session session = JmsMessaging.session(connection, row);
            connection.start();
            crew.start(() -> {
                while (crew.measuring()) {
                    browse(session, seen);
                }
            });
            rate = crew.measure(row, seen::get);
        }
        ledger.settle(messaging, row);
        return rate;
    }

    private void browse(Session session, AtomicInteger seen) throws JMSException {
        var payload = new Payload(row);
        var pass = new Ledger();
        pass.claim(row.number(DEPTH));
        try (QueueBrowser browser = session.createBrowser(session.createQueue(row.text(QUEUE)))) {
            Enumeration<?> messages = browser.getEnumeration();
            do {
                while (messages.hasMoreElements()) {
                    pass.arrive(payload.read((Message) messages.nextElement()));
                    seen.incrementAndGet();
                }
            } while (messaging.vendor().browserPauses() && pass.outstanding() > 0);
        }
        pass.checkNoneLost();
    }
}
