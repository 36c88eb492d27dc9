package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.EXPIRIES;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.JOURNAL;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static dev.lanner.benchmark.row.Setting.QUEUES;
import static dev.lanner.benchmark.row.Setting.RECEIPTS;
import static dev.lanner.benchmark.row.Setting.SEAT;
import static dev.lanner.benchmark.row.Setting.SUBSCRIBERS;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Messaging through the standard API. */
public record JmsMessaging(Vendor vendor, ConnectionFactory factory) implements Messaging {
    @Override
    public JmsSender sender(Row row) throws JMSException {
        return new JmsSender(factory.createConnection(), vendor, row);
    }

    @Override
    public JmsReceiver receiver(Row row) throws JMSException {
        return new JmsReceiver(factory.createConnection(), vendor, row);
    }

    /** The places at which each message of the row must come out. */
    public List<Row> outlets(Row row) {
        if (row.number(SUBSCRIBERS) > 0) {
            return IntStream.range(0, row.number(SUBSCRIBERS))
                    .mapToObj(seat -> row.with(SEAT, seat))
                    .toList();
        }
        if (row.is(JOURNAL)) {
            return List.of(row, row.with(QUEUE, vendor.startJournal()));
        }
        return row.is(RECEIPTS) ? List.of(row, receiptsOf(row)) : List.of(row);
    }

    static Row receiptsOf(Row row) {
        return row.beside("receipts").with(BODY, 0).without(RECEIPTS);
    }

    static Session session(Connection connection, Row row) throws JMSException {
        return row.number(BATCH) > 0
                ? connection.createSession(true, Session.SESSION_TRANSACTED)
                : connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    }

    static List<Destination> destinations(Session session, Row row) throws JMSException {
        String name = row.text(QUEUE);
        var all = new ArrayList<Destination>();
        all.add(row.number(SUBSCRIBERS) > 0 ? session.createTopic(name) : session.createQueue(name));
        for (int i = 1; i < row.number(QUEUES); i++) {
            all.add(session.createQueue(name + "-" + i));
        }
        return all;
    }

    /** The hints are those of Artemis's tuning guide. Classic needs the timestamp for a lifetime. */
    static MessageProducer producer(Session session, @Nullable Destination destination, Row row) throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        producer.setDeliveryMode(row.is(EXPRESS) ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT);
        producer.setDisableMessageID(true);
        producer.setDisableMessageTimestamp(!row.is(EXPIRIES));
        return producer;
    }
}
