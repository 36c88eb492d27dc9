package dev.lanner.faults.processes;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The times from just before a fault to the next confirmed send. They depend on the machine, so nothing asserts them. */
final class Outages {
    private static final long GOAL_MILLIS = 3_000;

    private final Map<String, List<Long>> millis = new TreeMap<>();
    private final DoubleSummaryStatistics load = new DoubleSummaryStatistics();
    private final Backlog backlog;

    Outages(Backlog backlog) {
        this.backlog = backlog;
    }

    void measure(String kind, Workers.Step fault) throws Exception {
        backlog.send(); // So that its link is up.
        long beginNanos = System.nanoTime();
        fault.run();
        backlog.send();
        millis.computeIfAbsent(kind, any -> new ArrayList<>())
                .add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - beginNanos));
        load.accept(ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }

    @Override
    public String toString() {
        var text = new StringBuilder("Until the next confirmed send, at a load of %.1f to %.1f (mean %.1f):"
                .formatted(load.getMin(), load.getMax(), load.getAverage()));
        millis.forEach((kind, times) -> {
            List<Long> sorted = times.stream().sorted().toList();
            text.append("%n  %s: median %d ms, worst %d ms, %d of %d over %d ms"
                    .formatted(
                            kind,
                            sorted.get(sorted.size() / 2),
                            sorted.get(sorted.size() - 1),
                            sorted.stream().filter(time -> time > GOAL_MILLIS).count(),
                            sorted.size(),
                            GOAL_MILLIS));
        });
        return text.toString();
    }
}
