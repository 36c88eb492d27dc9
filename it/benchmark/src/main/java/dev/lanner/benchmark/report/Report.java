package dev.lanner.benchmark.report;

import static dev.lanner.benchmark.row.Setting.GROUP;
import static dev.lanner.benchmark.row.Setting.PEERS_FROM;

import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.row.Catalogue;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of some rows, as tables and as a ranking of the goals that Lanner misses. */
public final class Report {
    static final String START = "<!-- benchmark:start -->";
    static final String END = "<!-- benchmark:end -->";

    private static final String CHART = "performance.svg";
    private static final String LEGEND = """
            A figure is the median of up to %d runs, ± half their range. † marks a rate that was not yet flat when a warm-up ran out
            of time. Flushes are for each operation, in the order of the figures.
            """;

    private final Catalogue catalogue;
    private final List<Row> rows;
    private final Results results;
    private final List<Comparison> comparisons;

    public Report(Catalogue catalogue, List<Row> rows, Results results) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.results = results;
        comparisons = rows.stream()
                .flatMap(row -> Stream.of(Figure.values()).map(figure -> new Comparison(row, figure, results)))
                .filter(Comparison::exists)
                .toList();
    }

    public boolean failed() {
        return !failures().isEmpty();
    }

    public String markdown() {
        int repeats = comparisons.stream()
                .flatMap(each -> each.of(Provider.LANNER).stream())
                .mapToInt(Summary::repeats)
                .max()
                .orElse(0);
        var text = new StringBuilder(results.conditions() + "\n" + LEGEND.formatted(repeats));
        comparisons.stream()
                .collect(Collectors.groupingBy(each -> each.row.text(GROUP), LinkedHashMap::new, Collectors.toList()))
                .forEach((group, members) ->
                        text.append(section(group, new Table(members).markdown() + notes(members))));
        return text + section("scaling", scaling()) + section("failures", failures());
    }

    /** Worst first. */
    public String gaps() {
        List<Verdict> all = comparisons.stream()
                .flatMap(each -> Stream.concat(each.verdict().stream(), each.scaling().stream()))
                .toList();
        List<String> missed = all.stream()
                .filter(verdict -> !verdict.met())
                .sorted(Comparator.comparingDouble(Verdict::reached))
                .map(gap -> "%3d%% of its goal: %s, %s (goal: %s)\n"
                        .formatted((int) (100 * gap.reached()), gap.title(), gap.outcome(), gap.goal()))
                .toList();
        return "Lanner misses %d of %d goals.\n".formatted(missed.size(), all.size()) + String.join("", missed);
    }

    /** Replaces what is between the page's markers, and writes the chart beside it. */
    public void publish(Path page) throws IOException {
        String text = Files.readString(page);
        int start = text.indexOf(START);
        int end = text.indexOf(END);
        if (start < 0 || end < start) {
            throw new IOException(page + " lacks " + START + " and " + END + ", so it was not changed.");
        }
        Files.writeString(page.resolveSibling(CHART), Chart.svg(comparisons));
        String chart =
                "![Lanner against the best peer. Blue meets the row's goal, and orange misses it.](" + CHART + ")";
        Files.writeString(
                page,
                text.substring(0, start) + START + "\n\n" + chart + "\n\n" + markdown() + "\n" + text.substring(end));
    }

    private static String section(String title, String body) {
        return body.isEmpty() ? "" : "\n### " + Table.capitalized(title) + "\n\n" + body;
    }

    private String notes(List<Comparison> members) {
        var notes = new StringBuilder();
        for (Row row : members.stream().map(each -> each.row).distinct().toList()) {
            String standIn =
                    row.text(PEERS_FROM).isEmpty() ? "" : " The peers' figures are of `" + row.text(PEERS_FROM) + "`.";
            String note = (catalogue.noteOn(row) + standIn).strip();
            if (!note.isEmpty()) {
                notes.append("- `" + row.name() + "`: " + note + "\n");
            }
        }
        return notes.isEmpty() ? "" : "\n" + notes;
    }

    private String scaling() {
        String lines = comparisons.stream()
                .flatMap(each -> each.scaling().stream())
                .map(each -> Table.line(List.of(each.title(), each.outcome(), each.goal(), each.word())))
                .collect(Collectors.joining());
        return lines.isEmpty()
                ? ""
                : "| Ten times the work | Lanner takes | Goal | Verdict |\n| --- | ---: | --- | --- |\n" + lines;
    }

    private String failures() {
        var text = new StringBuilder();
        for (Row row : rows) {
            for (Provider provider : Provider.values()) {
                results.failure(row.name(), provider)
                        .ifPresent(cause -> text.append("- `%s` on %s: %s\n".formatted(row.name(), provider, cause)));
            }
        }
        return text.toString();
    }
}
