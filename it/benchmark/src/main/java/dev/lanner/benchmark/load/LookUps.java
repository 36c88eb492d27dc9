package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import dev.lanner.msmq.Cursor;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.PeekAction;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Peeks into a queue of a given depth through the MessageQueue API, and checks each message that it finds. */
public final class LookUps implements AutoCloseable {
    private final MessageQueue queue;
    private final Row row;
    private final String[] ids;

    public LookUps(String url, Row row) {
        int depth = row.number(DEPTH);
        this.row = row;
        queue = new MessageQueue(row.text(QUEUE), url);
        ids = new String[depth];
        var body = new Body(row.number(BODY));
        for (int first = 0; first < depth; first += Messaging.BULK) {
            try (var transaction = new MessageQueueTransaction()) {
                transaction.begin();
                for (int number = first; number < Math.min(depth, first + Messaging.BULK); number++) {
                    var message = new Message(body.numbered(number));
                    queue.send(message, transaction);
                    ids[number] = message.getId();
                }
                transaction.commit();
            }
        }
    }

    /** Counts look-ups of a random message. The first may build an index, and is not timed. */
    public Sample byId() throws Exception {
        var random = new Random(1);
        expect(0, queue.peekById(ids[0]));
        return Crew.repeat(row, () -> {
            int number = random.nextInt(ids.length);
            expect(number, queue.peekById(ids[number]));
        });
    }

    /** Counts steps. A new cursor takes over at the end of the queue. */
    public Sample byCursor() throws Exception {
        var steps = new AtomicInteger();
        try (var crew = new Crew()) {
            crew.start(() -> {
                while (crew.measuring()) {
                    try (Cursor cursor = queue.createCursor()) {
                        for (int at = 0; at < ids.length && crew.measuring(); at++) {
                            expect(
                                    at,
                                    queue.peek(Duration.ZERO, cursor, at == 0 ? PeekAction.CURRENT : PeekAction.NEXT));
                            steps.incrementAndGet();
                        }
                    }
                }
            });
            return crew.measure(row, steps::get);
        }
    }

    @Override
    public void close() {
        queue.purge();
        queue.close();
    }

    private void expect(int number, Message found) {
        if (QueueMessaging.numberOf(found, row.number(BODY)) != number) {
            throw new IllegalStateException("A look for message " + number + " gave another.");
        }
    }
}
