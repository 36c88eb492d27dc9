package dev.lanner.faults.simulation;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The simulation's only clock and only source of chance. Everything that happens is an event here. */
final class Timeline {
    private static final boolean TRACES = System.getProperty("trace") != null;

    private final Random random;
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
    private long now;
    private long scheduled;
    private long fingerprint;

    private record Event(long at, long order, Runnable action) {}

    Timeline(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** Prints a line of the run's story if {@code -Dtrace} is given. */
    void trace(Object who, Object what) {
        if (TRACES) {
            System.out.printf("%7d %s %s%n", now, who, what);
        }
    }

    long now() {
        return now;
    }

    long nanos() {
        return TimeUnit.MILLISECONDS.toNanos(now);
    }

    void after(long millis, Runnable action) {
        events.add(new Event(now + millis, scheduled++, action));
    }

    /** Runs the action at this interval for as long as the condition holds. */
    void every(long millis, BooleanSupplier condition, Runnable action) {
        after(millis, () -> {
            if (condition.getAsBoolean()) {
                action.run();
                every(millis, condition, action);
            }
        });
    }

    /** False if the time ran out first. */
    boolean runUntil(BooleanSupplier done, long millisMax) {
        long end = now + millisMax;
        for (int atOnce = 0; !done.getAsBoolean(); atOnce++) {
            if (events.isEmpty() || events.peek().at() > end) {
                now = end;
                return false;
            }
            Event event = events.remove();
            atOnce = event.at() > now ? 0 : atOnce;
            Violation.unless(atOnce < 1_000_000, "Something spins while no time passes");
            now = event.at();
            fingerprint = fingerprint * 31 + event.at() + event.order();
            event.action().run();
        }
        return true;
    }

    void runFor(long millis) {
        runUntil(() -> false, millis);
    }

    /** The same for two runs only if the same events happened at the same times. */
    long fingerprint() {
        return fingerprint;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int cases) {
        return below(cases) == 0;
    }

    /** From 0 up to the bound, with each order of magnitude as likely as the next. */
    int spread(int bound) {
        return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    UUID uuid() {
        return new UUID(random.nextLong(), random.nextLong());
    }
}
