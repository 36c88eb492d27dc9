package dev.lanner.benchmark.report;

import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every measurement so far. Its file has the conditions, and then a row, a provider, a repeat and an outcome to a line. */
public final class Results {
    private static final String FAILED = "failed: ";

    private final Path file;
    private final String conditions;
    private final List<Entry> entries = new ArrayList<>();

    /** The outcome is a sample, or the cause of a failure. */
    private record Entry(String row, String provider, int repeat, String outcome) {
        static Entry parse(String line) {
            String[] fields = line.split("\t", 4);
            return new Entry(fields[0], fields[1], Integer.parseInt(fields[2]), fields[3]);
        }

        boolean failed() {
            return outcome.startsWith(FAILED);
        }

        String line() {
            return String.join("\t", row, provider, String.valueOf(repeat), outcome);
        }
    }

    /** Refuses a file that was measured under other conditions, because its figures would not compare. */
    public Results(Path file, String conditions) throws IOException {
        this.file = file;
        this.conditions = conditions;
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        if (lines.size() > 1 && !lines.get(0).equals(conditions)) {
            throw new IllegalArgumentException(
                    "%s is of other conditions. Delete it, or name another with --results.%nIt has: %s%nNow:    %s"
                            .formatted(file, lines.get(0), conditions));
        }
        lines.stream().skip(1).map(Entry::parse).forEach(entries::add);
    }

    /** A row that has failed once is not tried again on that provider, because the failure voids it. */
    public boolean lacks(Row row, Provider provider, int repeat) {
        return of(row.name(), provider).noneMatch(entry -> entry.repeat() == repeat || entry.failed());
    }

    public void add(Row row, Provider provider, int repeat, List<Sample> samples) throws IOException {
        samples.forEach(sample -> entries.add(new Entry(row.name(), provider.toString(), repeat, sample.toString())));
        save();
    }

    public void fail(Row row, Provider provider, int repeat, String cause) throws IOException {
        entries.add(new Entry(row.name(), provider.toString(), repeat, FAILED + cause.replaceAll("\\s+", " ")));
        save();
    }

    public void forget(List<Row> rows, List<Provider> providers) throws IOException {
        rows.forEach(row -> providers.forEach(
                provider -> entries.removeAll(of(row.name(), provider).toList())));
        save();
    }

    /** There are none if any repeat has failed. */
    public List<Sample> samples(String row, Provider provider, Figure figure) {
        if (failure(row, provider).isPresent()) {
            return List.of();
        }
        return of(row, provider)
                .map(entry -> Sample.parse(entry.outcome()))
                .filter(sample -> sample.figure() == figure)
                .toList();
    }

    Optional<String> failure(String row, Provider provider) {
        return of(row, provider)
                .filter(Entry::failed)
                .map(entry -> entry.outcome().substring(FAILED.length()))
                .findFirst();
    }

    String conditions() {
        return conditions;
    }

    private Stream<Entry> of(String row, Provider provider) {
        String name = provider.toString();
        return entries.stream()
                .filter(entry -> entry.row().equals(row) && entry.provider().equals(name));
    }

    /** A run that is stopped meanwhile leaves the whole of the old file or of the new one. */
    private void save() throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.write(
                draft,
                Stream.concat(Stream.of(conditions), entries.stream().map(Entry::line))
                        .toList());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
