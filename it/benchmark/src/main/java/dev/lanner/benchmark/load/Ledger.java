package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.LISTENER;
import static dev.lanner.benchmark.row.Setting.QUEUES;
import static dev.lanner.benchmark.row.Setting.RECEIPTS;
import static dev.lanner.benchmark.row.Setting.ROLLBACK;
import static dev.lanner.benchmark.row.Setting.SELECTORS;
import static dev.lanner.benchmark.row.Setting.STRAGGLERS;

import dev.lanner.benchmark.row.Row;
import java.util.BitSet;
import java.util.function.IntConsumer;

/** Hands out message numbers and checks that each arrives exactly once, at one bit for each message. */
public final class Ledger {
    private final BitSet arrived = new BitSet();
    private int claimed;
    private int arrivals;

    /** Returns the first of {@code count} new numbers, all of which the caller must send. */
    synchronized int claim(int count) {
        int first = claimed;
        claimed = Math.addExact(first, count);
        return first;
    }

    /** Returns how many messages have now arrived. */
    synchronized int arrive(int number) {
        if (number < 0 || number >= claimed) {
            throw new IllegalStateException("Message " + number + " arrived but was never sent.");
        }
        if (arrived.get(number)) {
            throw new IllegalStateException("Message " + number + " arrived twice.");
        }
        arrived.set(number);
        return ++arrivals;
    }

    synchronized int arrivals() {
        return arrivals;
    }

    synchronized int outstanding() {
        return claimed - arrivals;
    }

    /** Waits while messages still arrive, and checks for losses. The senders must have stopped. */
    void awaitAll(Row row) throws InterruptedException {
        var meter = new Meter(row, this::arrivals);
        int seen;
        do {
            seen = arrivals();
        } while (outstanding() > 0 && meter.rises(seen));
        checkNoneLost();
    }

    /** Receives whatever the queue still holds, so that a late second copy shows too, and checks for losses. */
    void settle(Messaging messaging, Row row) throws Exception {
        collect(messaging, row, this::arrive);
        checkNoneLost();
    }

    /** Checks the copies that a row with stragglers has left in their queue, once all its messages have arrived. */
    void settleStragglers(Messaging messaging, Row row) throws Exception {
        int every = row.number(STRAGGLERS);
        if (every > 0) {
            var stragglers = new Ledger();
            stragglers.claim((arrivals() + every - 1) / every);
            collect(messaging, JmsSender.stragglersOf(row), number -> stragglers.arrive(number / every));
            stragglers.checkNoneLost();
        }
    }

    /** Receives whatever the row's first queue still holds. */
    static void collect(Messaging messaging, Row row, IntConsumer handler) throws Exception {
        Row plain = row.with(BATCH, Messaging.BULK).without(QUEUES, LISTENER, SELECTORS, ROLLBACK, RECEIPTS);
        try (var sender = messaging.sender(plain)) {
            sender.send(Messaging.END);
        }
        try (var receiver = messaging.receiver(plain)) {
            receiver.receiveUntilEnd(handler);
        }
    }

    synchronized void checkNoneLost() {
        if (arrivals != claimed) {
            throw new IllegalStateException("%d of %d messages never arrived, starting with message %d."
                    .formatted(claimed - arrivals, claimed, arrived.nextClearBit(0)));
        }
    }
}
