package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.REHEARSED;
import static dev.lanner.benchmark.row.Setting.SUBSCRIBERS;
import static dev.lanner.benchmark.row.Setting.WARM_UP_LEAST_MS;

import dev.lanner.benchmark.row.Row;
import java.util.concurrent.TimeUnit;

/** Fills a queue or a subscription, and then empties it in one way. An instance does so once. */
public final class Backlog {
    private static final int HIGHEST_PRIORITY = 9;
    private static final int REHEARSAL_DEPTH = 200_000;
    private static final int CLEAN_UP_SECONDS = 3;

    private final Messaging messaging;
    private final Row row;
    private final int depth;
    private final Ledger ledger = new Ledger();
    private int urgentNumber = Messaging.END;

    public interface Action {
        void run() throws Exception;
    }

    /** The restart runs from the kill to the first message. */
    public record Recovery(double restartSeconds, Sample drain) {}

    public Backlog(Messaging messaging, Row row) {
        this.messaging = messaging;
        this.row = row;
        depth = row.number(DEPTH);
    }

    public Sample fill() throws Exception {
        rehearse();
        if (row.number(SUBSCRIBERS) > 0) {
            messaging.receiver(row).close(); // A topic keeps messages only for a subscription that exists.
        }
        try (var sender = messaging.sender(row)) {
            Mark start = Mark.at(0);
            for (int sent = 0; sent < depth; sent += Messaging.BULK) {
                sender.send(ledger.claim(Messaging.BULK), Messaging.BULK);
            }
            sender.send(Messaging.END);
            return Mark.at(depth).since(start, Figure.FILL);
        }
    }

    /** Adds a message of the highest priority, which must then be the first to arrive. */
    public void addUrgent() throws Exception {
        try (var sender = (JmsSender) messaging.sender(row.without(BATCH))) {
            urgentNumber = ledger.claim(1);
            sender.withPriority(HIGHEST_PRIORITY).send(urgentNumber);
        }
    }

    /** The action kills the broker, starts it again and returns once it is ready. */
    public Recovery drainAfter(Action restart) throws Exception {
        Recovery recovery;
        Mark kill = Mark.at(0);
        restart.run();
        try (var receiver = messaging.receiver(row)) {
            int first = receiver.receive();
            double restartSeconds = Mark.at(0).secondsSince(kill);
            rehearse();
            Mark start = Mark.at(0);
            if (urgentNumber != Messaging.END && first != urgentNumber) {
                throw new IllegalStateException("Message " + first + " arrived before the most urgent one.");
            }
            if (first != Messaging.END) {
                ledger.arrive(first);
                receiver.receiveUntilEnd(ledger::arrive);
            }
            recovery = new Recovery(restartSeconds, Mark.at(depth).since(start, Figure.DRAIN));
        }
        ledger.settle(messaging, row);
        return recovery;
    }

    /** The clock runs until a new message has passed through the queue, so work that is put off counts too. */
    public Sample purge(Action purge) throws Exception {
        Mark start = Mark.at(0);
        purge.run();
        Ledger.collect(messaging, row, number -> {
            throw new IllegalStateException("Message " + number + " survived the purge.");
        });
        return Mark.at(depth).since(start, Figure.RATE);
    }

    /** A fill or a drain is over in seconds, so the JIT compiler would take half of it. */
    private void rehearse() throws Exception {
        if (!row.is(REHEARSED)) {
            return;
        }
        Row smaller = row.beside("rehearsal").with(DEPTH, Math.min(depth, REHEARSAL_DEPTH));
        long endNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(row.number(WARM_UP_LEAST_MS));
        while (System.nanoTime() < endNs) {
            var rehearsed = new Ledger();
            messaging.fill(smaller, rehearsed);
            rehearsed.settle(messaging, smaller);
        }
        TimeUnit.SECONDS.sleep(CLEAN_UP_SECONDS);
    }
}
