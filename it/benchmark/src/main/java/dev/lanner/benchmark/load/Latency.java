package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.LATENCY_MS;
import static dev.lanner.benchmark.row.Setting.OFFERED;
import static dev.lanner.benchmark.row.Setting.WARM_UP_LEAST_MS;

import dev.lanner.benchmark.row.Row;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/**
 * One producer sends on a fixed schedule. A message's latency runs from when it was due, not from when it was sent, so
 * a stall counts against every message that it holds up.
 */
public final class Latency {
    private static final int DIGITS = 3;

    private final Messaging messaging;
    private final Row row;
    private final int burst;
    private final int offered;
    private final Ledger ledger = new Ledger();
    private final Histogram latenciesNs = new Histogram(DIGITS);
    private volatile long startNs;

    public Latency(Messaging messaging, Row row) {
        this.messaging = messaging;
        this.row = row;
        burst = Throttle.burstOf(row);
        offered = row.number(OFFERED);
    }

    public List<Sample> run() throws Exception {
        long unrecorded = offered * warmUpMs() / 1000;
        long total = unrecorded + (long) offered * row.number(LATENCY_MS) / 1000;
        var throttle = new Throttle(row);
        try (var crew = new Crew();
                var receiver = messaging.receiver(row);
                var sender = messaging.sender(row)) {
            crew.start(() -> receiver.receiveUntilEnd(number -> {
                if (number >= unrecorded) {
                    latenciesNs.recordValue(System.nanoTime() - dueNs(number));
                }
                throttle.onArrival(ledger.arrive(number));
            }));
            crew.start(() -> {
                startNs = System.nanoTime();
                for (int first = 0; first < total; first += burst) {
                    throttle.awaitRoom(burst);
                    awaitDue(first);
                    sender.send(ledger.claim(burst), burst);
                }
                sender.send(Messaging.END);
            });
            crew.finish();
        }
        ledger.settle(messaging, row);
        ledger.settleStragglers(messaging, row);
        return List.of(Figure.OFFERED.of(offered), percentile(Figure.P99, 99), percentile(Figure.P999, 99.9));
    }

    /** A fixed rate cannot show when the code is warm, and a cold provider takes many seconds to catch up with it. */
    private long warmUpMs() {
        return Math.max(row.warmUpMs(WARM_UP_LEAST_MS), row.number(LATENCY_MS));
    }

    /** The messages of a burst are due together. */
    private long dueNs(int number) {
        return startNs + TimeUnit.SECONDS.toNanos(number - number % burst) / offered;
    }

    private void awaitDue(int number) {
        while (System.nanoTime() < dueNs(number)) {
            LockSupport.parkNanos(dueNs(number) - System.nanoTime());
        }
    }

    private Sample percentile(Figure figure, double percent) {
        return figure.of(latenciesNs.getValueAtPercentile(percent) / 1e6);
    }
}
