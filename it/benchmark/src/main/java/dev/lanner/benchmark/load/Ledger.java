package dev.lanner.benchmark.load;

import java.util.BitSet;

/** Hands out message numbers and checks that each arrives exactly once, at one bit for each message. */
final class Ledger {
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

    /** Receives whatever the queue still holds, so that a late second copy shows too, and checks for losses. */
    void settle(Messaging messaging, String queue, Style style) throws Exception {
        collect(messaging, queue, style);
        checkNoneLost();
    }

    /** Receives whatever the queue still holds. */
    void collect(Messaging messaging, String queue, Style style) throws Exception {
        Style batched = style.with(Style.Receipt.TRANSACTED);
        try (var sender = messaging.sender(queue, batched)) {
            sender.send(Messaging.END);
        }
        try (var receiver = messaging.receiver(queue, batched)) {
            receiver.receiveUntilEnd(this::arrive);
        }
    }

    synchronized void checkNoneLost() {
        if (arrivals != claimed) {
            throw new IllegalStateException("%d of %d messages never arrived, starting with message %d."
                    .formatted(claimed - arrivals, claimed, arrived.nextClearBit(0)));
        }
    }
}
