package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.load.Traffic.QUEUE;

import java.util.Random;

/** A new consumer takes one random message of a deep queue by its correlation id, over and over. */
public final class Correlation {
    private final JmsMessaging messaging;
    private final Style style;
    private final Ledger ledger = new Ledger();
    private final Random random = new Random(1);

    /** The numbers in the queue are the first {@code depth} of these. */
    private final int[] waiting;

    private int depth;

    public Correlation(JmsMessaging messaging, Style style, int fullDepth) {
        this.messaging = messaging;
        this.style = style;
        this.waiting = new int[fullDepth];
    }

    /** Returns look-ups a second. */
    public double run(Timing timing) throws Exception {
        double rate;
        try (var crew = new Crew();
                var sender = messaging
                        .sender(QUEUE, style.with(Style.Receipt.TRANSACTED))
                        .withCorrelationIds();
                var receiver = messaging.receiver(QUEUE, style)) {
            topUp(sender);
            takeOne(receiver); // The first look-up may build an index, and is not timed.
            crew.start(() -> {
                while (crew.measuring()) {
                    takeOne(receiver);
                    topUp(sender);
                }
            });
            rate = crew.measure(timing, ledger::arrivals);
        }
        ledger.settle(messaging, QUEUE, style);
        return rate;
    }

    /** Sends whole batches only, so that keeping the depth costs little beside the look-ups. */
    private void topUp(JmsSender sender) throws Exception {
        while (depth + Style.BATCH <= waiting.length) {
            int first = ledger.claim(Style.BATCH);
            sender.sendBatch(first);
            for (int i = 0; i < Style.BATCH; i++) {
                waiting[depth++] = first + i;
            }
        }
    }

    private void takeOne(JmsReceiver receiver) throws Exception {
        int slot = random.nextInt(depth);
        int wanted = waiting[slot];
        waiting[slot] = waiting[--depth];
        int found = receiver.lookUp(QUEUE, wanted);
        if (found != wanted) {
            throw new IllegalStateException("A look-up of message " + wanted + " gave message " + found + ".");
        }
        ledger.arrive(found);
    }
}
