package dev.lanner.faults.simulation;

import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** What runs have been through, so that a check which never meets its case shows. */
final class Tally {
    final Map<Storm.Fault, Long> faults = new EnumMap<>(Storm.Fault.class);
    final Map<String, Long> outcomes = new TreeMap<>();
    long seeds;
    long crashes;
    long messages;

    void count(Object outcome) {
        outcomes.merge(outcome.toString(), 1L, Long::sum);
    }

    @Override
    public String toString() {
        return "%,d seeds, %,d crashes, %,d messages%nFaults: %s%nOutcomes: %s"
                .formatted(seeds, crashes, messages, faults, outcomes);
    }
}
