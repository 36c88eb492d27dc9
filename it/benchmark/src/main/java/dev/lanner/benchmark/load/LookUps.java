package dev.lanner.benchmark.load;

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
    private final Style style;
    private final String[] ids;

    public LookUps(String url, Style style, int depth) {
        this.style = style;
        queue = new MessageQueue("depth-" + depth, url);
        ids = new String[depth];
        var body = new Body(style.bodyBytes());
        for (int first = 0; first < depth; first += Style.BATCH) {
            try (var transaction = new MessageQueueTransaction()) {
                transaction.begin();
                for (int number = first; number < Math.min(depth, first + Style.BATCH); number++) {
                    var message = new Message(body.numbered(number));
                    queue.send(message, transaction);
                    ids[number] = message.getId();
                }
                transaction.commit();
            }
        }
    }

    /** Returns look-ups of a random message a second. The first may build an index, and is not timed. */
    public double byId(Timing timing) throws Exception {
        var random = new Random(1);
        expect(0, queue.peekById(ids[0]));
        return rateOf(timing, () -> {
            int number = random.nextInt(ids.length);
            expect(number, queue.peekById(ids[number]));
        });
    }

    /** Returns steps a second. A new cursor takes over at the end of the queue. */
    public double byCursor(Timing timing) throws Exception {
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
            return crew.measure(timing, steps::get);
        }
    }

    @Override
    public void close() {
        queue.close();
    }

    private static double rateOf(Timing timing, Crew.Job step) throws Exception {
        var steps = new AtomicInteger();
        try (var crew = new Crew()) {
            crew.start(() -> {
                while (crew.measuring()) {
                    step.run();
                    steps.incrementAndGet();
                }
            });
            return crew.measure(timing, steps::get);
        }
    }

    private void expect(int number, Message found) {
        if (QueueMessaging.numberOf(found, style) != number) {
            throw new IllegalStateException("A look for message " + number + " gave another.");
        }
    }
}
