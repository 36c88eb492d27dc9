package dev.lanner.benchmark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The figures of all trials, as a Markdown table of medians. */
final class Report {
    private record Row(Workload workload, Figure figure) {}

    private final Map<Row, Map<Provider, List<Double>>> rows =
            new TreeMap<>(Comparator.comparing(Row::workload).thenComparing(Row::figure));
    private final Map<Workload, List<Provider>> failures = new EnumMap<>(Workload.class);

    void add(Workload workload, Provider provider, Figure figure, double value) {
        rows.computeIfAbsent(new Row(workload, figure), row -> new EnumMap<>(Provider.class))
                .computeIfAbsent(provider, unused -> new ArrayList<>())
                .add(value);
    }

    void fail(Workload workload, Provider provider) {
        failures.computeIfAbsent(workload, unused -> new ArrayList<>()).add(provider);
    }

    boolean failed() {
        return !failures.isEmpty();
    }

    String markdown() {
        var text = new StringBuilder("""
                | Workload | Lanner | Artemis | Classic | Floor | Idle | Against the faster peer | Share of the floor | Share of idle |
                | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
                """);
        rows.forEach((row, samples) -> text.append(line(row, samples)));
        failures.forEach((workload, providers) -> text.append("\nFailed: " + workload + " on " + providers + "\n"));
        return text.toString();
    }

    /** One failed repeat voids a provider's figure, and any comparison in that row. */
    private String line(Row row, Map<Provider, List<Double>> samples) {
        Figure figure = row.figure();
        List<Provider> failed = failures.getOrDefault(row.workload(), List.of());
        var cells = new ArrayList<>(List.of(figure.title(row.workload())));
        for (Provider provider : Provider.values()) {
            List<Double> values = samples.get(provider);
            cells.add(failed.contains(provider) ? "failed" : values == null ? "" : figure.format(median(values)));
        }
        var advantages = new EnumMap<Provider, Double>(Provider.class);
        List<Double> lanner = samples.get(Provider.LANNER);
        if (lanner != null && failed.isEmpty()) {
            samples.forEach((other, values) -> advantages.put(other, figure.advantage(median(lanner), median(values))));
        }
        cells.add(advantages.entrySet().stream()
                .filter(entry -> entry.getKey().isPeer())
                .map(Map.Entry::getValue)
                .min(Comparator.naturalOrder())
                .map(ratio -> String.format(Locale.ROOT, "%.2fx", ratio))
                .orElse(""));
        for (Provider limit : List.of(Provider.FLOOR, Provider.IDLE)) {
            Double share = advantages.get(limit);
            cells.add(share == null ? "" : Math.round(100 * share) + "%");
        }
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
