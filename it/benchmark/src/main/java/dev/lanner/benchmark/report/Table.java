package dev.lanner.benchmark.report;

import dev.lanner.benchmark.provider.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One group's comparisons in Markdown, with a column for each provider that took part. */
final class Table {
    private final List<Comparison> comparisons;
    private final List<Provider> providers;

    Table(List<Comparison> comparisons) {
        this.comparisons = comparisons;
        providers = Stream.of(Provider.values())
                .filter(provider ->
                        comparisons.stream().anyMatch(each -> each.of(provider).isPresent() || each.failed(provider)))
                .toList();
    }

    static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    static String capitalized(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    String markdown() {
        var heads = new ArrayList<>(List.of("Row"));
        providers.forEach(provider ->
                heads.add(provider == Provider.LIBAIO ? "Artemis, libaio" : capitalized(provider.toString())));
        heads.addAll(List.of("Flushes", "Against the best peer", "Goal", "Verdict"));
        String rule = "| --- |" + " ---: |".repeat(providers.size() + 2) + " --- | --- |\n";
        return line(heads) + rule + comparisons.stream().map(this::lineOf).collect(Collectors.joining());
    }

    private String lineOf(Comparison comparison) {
        var cells = new ArrayList<>(List.of(comparison.title()));
        providers.forEach(provider -> cells.add(cell(comparison, provider)));
        cells.add(flushes(comparison));
        cells.add(comparison.standing());
        Optional<Verdict> verdict = comparison.verdict();
        cells.add(verdict.map(Verdict::goal).orElse(""));
        boolean loses = comparison.ratio().filter(ratio -> ratio < 1).isPresent();
        cells.add(verdict.map(Verdict::word).orElse("") + (loses ? ", **loses**" : ""));
        return line(cells);
    }

    private static String cell(Comparison comparison, Provider provider) {
        return comparison
                .of(provider)
                .map(summary -> comparison.figure.format(summary.median())
                        + (summary.hasSpread() ? " ±" + Math.round(100 * summary.spread()) + "%" : "")
                        + (summary.flat() ? "" : " †"))
                .orElse(comparison.failed(provider) ? "failed" : "");
    }

    private String flushes(Comparison comparison) {
        List<String> each = providers.stream()
                .flatMap(provider -> comparison.of(provider).stream())
                .filter(summary -> Double.isFinite(summary.flushes()))
                .map(summary ->
                        String.format(Locale.ROOT, summary.flushes() < 0.1 ? "%.3f" : "%.2f", summary.flushes()))
                .toList();
        return String.join(" / ", each);
    }
}
