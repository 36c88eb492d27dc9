package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.LISTENER;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static dev.lanner.benchmark.row.Setting.RECEIPTS;
import static dev.lanner.benchmark.row.Setting.ROLLBACK;
import static dev.lanner.benchmark.row.Setting.SEAT;
import static dev.lanner.benchmark.row.Setting.SELECTORS;
import static dev.lanner.benchmark.row.Setting.SUBSCRIBERS;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Receives from a row's queues or from its subscription. */
final class JmsReceiver implements Messaging.Receiver {
    private final Connection connection;
    private final Row row;
    private final Session session;
    private final List<MessageConsumer> consumers = new ArrayList<>();
    private final Payload payload;
    private final Commits commits;
    private final @Nullable MessageProducer receipts;

    JmsReceiver(Connection connection, Vendor vendor, Row row) throws JMSException {
        this.connection = connection;
        this.row = row;
        if (row.number(SUBSCRIBERS) > 0) {
            connection.setClientID(row.name() + "-" + row.number(SEAT));
        }
        session = JmsMessaging.session(connection, row);
        payload = new Payload(row);
        commits = new Commits(row);
        receipts = row.is(RECEIPTS) && !vendor.makesReceipts()
                ? JmsMessaging.producer(
                        session,
                        session.createQueue(JmsMessaging.receiptsOf(row).text(QUEUE)),
                        row)
                : null;
        String selector = row.is(SELECTORS) ? JmsSender.SHARE + " = " + row.number(SEAT) : null;
        for (Destination source : JmsMessaging.destinations(session, row)) {
            consumers.add(
                    row.number(SUBSCRIBERS) > 0 && !row.is(EXPRESS)
                            ? session.createDurableSubscriber((Topic) source, "all")
                            : session.createConsumer(source, selector));
        }
        if (!row.is(LISTENER)) {
            connection.start();
        }
    }

    @Override
    public int receive() throws JMSException {
        int number;
        do {
            number = take(consumers.get(0).receive());
        } while (number == JmsSender.FLEETING);
        return number;
    }

    @Override
    public void receiveUntilEnd(IntConsumer handler) throws Exception {
        if (row.is(LISTENER)) {
            listenUntilEnd(handler);
        } else if (row.is(ROLLBACK)) {
            receiveEachBatchTwice(handler);
        } else {
            Messaging.Receiver.super.receiveUntilEnd(handler);
        }
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }

    private int take(Message message) throws JMSException {
        int number = payload.read(message);
        if (receipts != null) {
            Message receipt = session.createMessage();
            receipt.setIntProperty(Payload.NUMBER, number);
            receipts.send(receipt);
        }
        if (number != JmsSender.FLEETING && commits.dueAfter(number)) {
            session.commit();
        }
        return number;
    }

    private void receiveEachBatchTwice(IntConsumer handler) throws JMSException {
        int batch = row.number(BATCH);
        while (true) {
            for (int i = 0; i < batch; i++) {
                if (Messaging.isEnd(payload.read(consumers.get(0).receive()))) {
                    session.commit();
                    return;
                }
            }
            session.rollback();
            for (int i = 0; i < batch; i++) {
                handler.accept(receive());
            }
        }
    }

    private void listenUntilEnd(IntConsumer handler) throws Exception {
        var listener = new Listener(this::take, handler);
        for (MessageConsumer consumer : consumers) {
            consumer.setMessageListener(listener);
        }
        connection.start();
        listener.awaitEnd();
    }
}
