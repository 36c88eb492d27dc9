package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.CONSUMERS;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.PRODUCERS;
import static dev.lanner.benchmark.row.Setting.SEAT;
import static dev.lanner.benchmark.row.Setting.SELECTORS;
import static dev.lanner.benchmark.row.Setting.SUBSCRIBERS;

import dev.lanner.benchmark.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Producers send as fast as consumers receive. The rate is of messages that reach the slowest outlet. */
public final class Streaming {
    private static final long TOO_SHALLOW_PAUSE_NS = 1_000_000;

    private final Messaging messaging;
    private final Row row;
    private final List<Outlet> outlets;
    private final Crew crew = new Crew();

    /** A queue or a subscription at which each message must come out once. */
    private record Outlet(Row row, Ledger ledger, Throttle throttle) {}

    /** The first of the outlets is the row's own queue, or its first subscription. */
    public Streaming(Messaging messaging, Row row, List<Row> outlets) {
        if (row.number(DEPTH) > 0 && (outlets.size() > 1 || row.number(SUBSCRIBERS) > 0)) {
            throw new IllegalArgumentException("A stream with a depth cannot have subscribers, receipts or a journal.");
        }
        this.messaging = messaging;
        this.row = row;
        this.outlets = outlets.stream()
                .map(outlet -> new Outlet(outlet, new Ledger(), new Throttle(row)))
                .toList();
    }

    public Sample run() throws Exception {
        Ledger own = outlets.get(0).ledger();
        if (row.number(DEPTH) > 0) {
            messaging.fill(row, own);
        }
        Sample rate;
        try (crew) {
            for (Outlet outlet : outlets) {
                for (int i = 0; i < outlet.row().number(CONSUMERS); i++) {
                    startConsumer(outlet, outlet.row().number(SEAT) + i);
                }
            }
            startProducers();
            rate = crew.measure(row, this::arrivals);
        }
        if (row.number(SUBSCRIBERS) == 0) {
            own.settle(messaging, row);
            own.settleStragglers(messaging, row);
        }
        return rate;
    }

    private int arrivals() {
        return outlets.stream()
                .mapToInt(outlet -> outlet.ledger().arrivals())
                .min()
                .orElseThrow();
    }

    private void startConsumer(Outlet outlet, int seat) throws Exception {
        var receiver = messaging.receiver(outlet.row().with(SEAT, seat));
        int shares = row.is(SELECTORS) ? row.number(CONSUMERS) : 0;
        int depth = row.number(DEPTH);
        crew.start(() -> {
            try (receiver) {
                receiver.receiveUntilEnd(number -> {
                    if (shares > 0 && number % shares != seat) {
                        throw new IllegalStateException("Message " + number + " passed the selector of " + seat + ".");
                    }
                    outlet.throttle().onArrival(outlet.ledger().arrive(number));
                    while (depth > 0 && crew.measuring() && outlet.ledger().outstanding() < depth) {
                        LockSupport.parkNanos(TOO_SHALLOW_PAUSE_NS);
                    }
                });
            }
        });
    }

    /** All connect before any sends, because connecting is slow on a busy machine. */
    private void startProducers() throws Exception {
        var senders = new ArrayList<Messaging.Sender>();
        for (int i = 0; i < row.number(PRODUCERS); i++) {
            senders.add(messaging.sender(row));
        }
        var producing = new AtomicInteger(senders.size());
        for (Messaging.Sender sender : senders) {
            crew.start(() -> {
                try (sender) {
                    produce(sender);
                    if (producing.decrementAndGet() == 0) {
                        stopConsumers(sender);
                    }
                }
            });
        }
    }

    private void produce(Messaging.Sender sender) throws Exception {
        int burst = Throttle.burstOf(row);
        while (crew.measuring()) {
            int first = 0;
            for (Outlet outlet : outlets) {
                outlet.throttle().awaitRoom(burst);
                first = outlet.ledger().claim(burst);
            }
            sender.send(first, burst);
        }
    }

    /** An end could overtake other messages, so it waits for them all. */
    private void stopConsumers(Messaging.Sender sender) throws Exception {
        for (Outlet outlet : outlets) {
            outlet.ledger().awaitAll(row);
        }
        for (int seat = 0; seat < row.number(CONSUMERS); seat++) {
            sender.send(Messaging.endFor(seat));
        }
    }
}
