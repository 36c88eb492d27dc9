package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.load.Traffic.QUEUE;

/** Fills a JMS queue or subscription, has the broker killed and restarted, and drains it. An instance does so once. */
public final class Backlog {
    private final Messaging messaging;
    private final Style style;
    private final int depth;
    private final Ledger ledger = new Ledger();
    private int urgentNumber = Messaging.END;

    public interface Restart {
        /** Kills the broker, starts it again and returns once it is ready. */
        void run() throws Exception;
    }

    /** {@code restartSeconds} runs from the kill to the first message. */
    public record Recovery(double restartSeconds, double drainRate) {}

    public Backlog(Messaging messaging, Style style, int depth) {
        this.messaging = messaging;
        this.style = style;
        this.depth = depth;
    }

    /** Returns messages sent a second. */
    public double fill() throws Exception {
        messaging.receiver(QUEUE, style).close(); // A topic keeps messages only for a subscription that exists.
        try (var sender = messaging.sender(QUEUE, style)) {
            long startNs = System.nanoTime();
            for (int sent = 0; sent < depth; sent += Style.BATCH) {
                sender.sendBatch(ledger.claim(Style.BATCH));
            }
            sender.send(Messaging.END);
            return depth / Timing.secondsSince(startNs);
        }
    }

    /** Adds a message of the highest priority, which must then be the first to arrive. */
    public void addUrgent() throws Exception {
        try (var sender = (JmsSender) messaging.sender(QUEUE, style.with(Style.Receipt.AUTOMATIC))) {
            urgentNumber = ledger.claim(1);
            sender.urgent().send(urgentNumber);
        }
    }

    public Recovery drainAfter(Restart restart) throws Exception {
        Recovery recovery;
        long killNs = System.nanoTime();
        restart.run();
        try (var receiver = messaging.receiver(QUEUE, style)) {
            int first = receiver.receive();
            double restartSeconds = Timing.secondsSince(killNs);
            if (urgentNumber != Messaging.END && first != urgentNumber) {
                throw new IllegalStateException("Message " + first + " arrived before the most urgent one.");
            }
            ledger.arrive(first);
            long drainNs = System.nanoTime();
            receiver.receiveUntilEnd(ledger::arrive);
            recovery = new Recovery(restartSeconds, depth / Timing.secondsSince(drainNs));
        }
        ledger.settle(messaging, QUEUE, style);
        return recovery;
    }
}
