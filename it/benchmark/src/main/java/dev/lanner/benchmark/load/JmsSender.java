package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.CONSUMERS;
import static dev.lanner.benchmark.row.Setting.DELAYS;
import static dev.lanner.benchmark.row.Setting.EXPIRIES;
import static dev.lanner.benchmark.row.Setting.GROUPS;
import static dev.lanner.benchmark.row.Setting.LOAD;
import static dev.lanner.benchmark.row.Setting.PRIORITIES;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static dev.lanner.benchmark.row.Setting.RECEIPTS;
import static dev.lanner.benchmark.row.Setting.SELECTORS;
import static dev.lanner.benchmark.row.Setting.STRAGGLERS;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Sends a new message for each number, with the headers that the row asks for. */
final class JmsSender implements Messaging.Sender {
    /** The property on which consumers select. */
    static final String SHARE = "share";

    /** The number of a message that may expire on its way, and so is not counted. */
    static final int FLEETING = Integer.MIN_VALUE;

    private static final int PRIORITY_COUNT = 10;
    private static final int ONE_IN = 10;
    private static final int DELAY_MS_MAX = 100;
    private static final int HOUR_MS = 3_600_000;

    private final Connection connection;
    private final Session session;
    private final List<Destination> destinations;
    private final MessageProducer producer;
    private final Payload payload;
    private final Commits commits;
    private final Random random = new Random(1);

    /** Chosen once, so that a row pays only for its own. */
    private final List<Step> steps = new ArrayList<>();

    private interface Step {
        void before(Message message, int number) throws JMSException;
    }

    JmsSender(Connection connection, Vendor vendor, Row row) throws JMSException {
        this.connection = connection;
        session = JmsMessaging.session(connection, row);
        destinations = JmsMessaging.destinations(session, row);
        producer = JmsMessaging.producer(session, destinations.size() == 1 ? destinations.get(0) : null, row);
        payload = new Payload(row);
        commits = new Commits(row);
        addRouting(vendor, row);
        addTiming(vendor, row);
    }

    static Row stragglersOf(Row row) {
        return row.beside("stragglers");
    }

    static String correlationId(int number) {
        return "order-" + number;
    }

    JmsSender withPriority(int priority) throws JMSException {
        producer.setPriority(priority);
        return this;
    }

    @Override
    public void send(int number) throws JMSException {
        Message message = payload.create(session, number);
        for (Step step : steps) {
            step.before(message, number);
        }
        post(message, number);
        if (commits.dueAfter(number)) {
            session.commit();
        }
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }

    private void post(Message message, int number) throws JMSException {
        if (destinations.size() == 1) {
            producer.send(message);
        } else {
            producer.send(destinations.get(shareOf(number, destinations.size())), message);
        }
    }

    private static int shareOf(int number, int shares) {
        return (Messaging.isEnd(number) ? Messaging.END - number : number) % shares;
    }

    private void addRouting(Vendor vendor, Row row) throws JMSException {
        if (row.is(SELECTORS)) {
            int shares = row.number(CONSUMERS);
            steps.add((message, number) -> message.setIntProperty(SHARE, shareOf(number, shares)));
        }
        if (row.is(RECEIPTS)) {
            String receipts = JmsMessaging.receiptsOf(row).text(QUEUE);
            steps.add((message, number) -> {
                message.setIntProperty(Payload.NUMBER, number);
                vendor.askForReceipt(message, receipts);
            });
        }
        if (row.is(LOAD, "correlation")) {
            steps.add((message, number) -> message.setJMSCorrelationID(correlationId(number)));
        }
        int groups = row.number(GROUPS);
        if (groups > 0) {
            addEvery(1, (message, number) -> message.setStringProperty("JMSXGroupID", "group-" + number % groups));
        }
        if (row.number(STRAGGLERS) > 0) {
            Destination aside = session.createQueue(stragglersOf(row).text(QUEUE));
            MessageProducer stragglers = JmsMessaging.producer(session, aside, row);
            addEvery(row.number(STRAGGLERS), (message, number) -> stragglers.send(payload.create(session, number)));
        }
    }

    private void addTiming(Vendor vendor, Row row) {
        if (row.is(PRIORITIES)) {
            addEvery(1, (message, number) -> producer.setPriority(number % PRIORITY_COUNT));
        }
        if (row.is(EXPIRIES)) {
            addEvery(ONE_IN, (message, number) -> {
                producer.setTimeToLive(1);
                post(payload.create(session, FLEETING), number);
            });
            addEvery(1, (message, number) -> producer.setTimeToLive(HOUR_MS + (long) random.nextInt(HOUR_MS)));
        }
        if (row.is(DELAYS)) {
            steps.add((message, number) ->
                    vendor.delay(producer, message, number % ONE_IN == 1 ? 1 + random.nextInt(DELAY_MS_MAX) : 0));
        }
    }

    /** Adds a step for one message in so many, but never for an end. */
    private void addEvery(int interval, Step step) {
        steps.add((message, number) -> {
            if (!Messaging.isEnd(number) && number % interval == 0) {
                step.before(message, number);
            }
        });
    }
}
