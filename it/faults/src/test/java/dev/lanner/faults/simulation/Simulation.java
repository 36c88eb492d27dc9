package dev.lanner.faults.simulation;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs seeds, and names the one that breaks a promise. */
final class Simulation {
    private static final Logger LOG = Logger.getLogger("dev.lanner");

    private Simulation() {}

    /** Takes the number of crashes. */
    public static void main(String[] args) {
        System.out.println(runFrom(1, Long.parseLong(args[0])));
    }

    /** Runs this seed, and the next ones until there have been so many crashes. */
    static Tally runFrom(long firstSeed, long crashes) {
        var tally = new Tally();
        long seed = firstSeed;
        do {
            run(seed++, tally);
        } while (tally.crashes < crashes);
        return tally;
    }

    /** Returns the run's fingerprint. */
    static long run(long seed, Tally tally) {
        var world = new World(seed, tally);
        LOG.setLevel(Level.OFF);
        try {
            world.run();
        } catch (RuntimeException | AssertionError failure) {
            throw new Violation("-Dseed=%d fails at %d ms: %s".formatted(seed, world.timeline.now(), failure), failure);
        } finally {
            LOG.setLevel(null);
        }
        return world.timeline.fingerprint();
    }
}
