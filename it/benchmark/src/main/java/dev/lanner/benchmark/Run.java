package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.ALONE;
import static dev.lanner.benchmark.row.Setting.HALF_OF;
import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.OFFERED;

import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.provider.Keys;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.provider.Site;
import dev.lanner.benchmark.report.Results;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Measures rows on one provider after another, and keeps each result as it comes. It skips what it already has. */
final class Run implements AutoCloseable {
    private final Jvms jvms;
    private final Pace pace;
    private final Row overrides;
    private final Results results;
    private final Path root;
    private final Map<Provider, Stand> stands = new EnumMap<>(Provider.class);

    Run(Jvms jvms, Pace pace, Row overrides, Results results, Path scratch) throws IOException {
        this.jvms = jvms;
        this.pace = pace;
        this.overrides = overrides;
        this.results = results;
        root = Files.createTempDirectory(scratch.toAbsolutePath(), "scratch");
    }

    /** Each repeat has new JVMs, and takes the providers in the opposite order to the last. */
    void measure(List<Row> rows, List<Provider> providers, int repeats) throws IOException, InterruptedException {
        Jvms.buildShim(root);
        if (rows.stream().anyMatch(row -> row.with(overrides).is(LINK, "tls"))) {
            new Keys(root).create();
        }
        var order = new ArrayList<>(providers);
        for (int repeat = 1; repeat <= repeats; repeat++) {
            for (Row row : rows) {
                closeStands(stand -> !stand.suits(row.with(overrides)));
                for (Provider provider : order) {
                    if (provider.runs(row) && pace.hasTimeFor(row, provider) && results.lacks(row, provider, repeat)) {
                        measure(row, provider, repeat);
                    }
                }
            }
            closeStands(stand -> true);
            Collections.reverse(order);
        }
    }

    @Override
    public void close() throws IOException {
        closeStands(stand -> true);
        Folders.delete(root);
    }

    private void measure(Row row, Provider provider, int repeat) throws IOException, InterruptedException {
        Stand stand = stands.get(provider);
        if (stand == null) {
            stand = new Stand(jvms, Site.onFreePorts(provider, root.resolve(provider.toString())), row.with(overrides));
            stands.put(provider, stand);
        }
        long startNs = System.nanoTime();
        try {
            List<Sample> samples =
                    stand.run(withOffer(pace.applyTo(row, stand.isWarm())).with(overrides));
            results.add(row, provider, repeat, samples);
            if (row.is(ALONE)) {
                closeStands(stand::equals);
            } else {
                stand.awaitRest();
            }
            for (Sample sample : samples) {
                show(
                        repeat,
                        sample.figure().title(row),
                        provider,
                        sample.figure().format(sample.value()),
                        startNs);
            }
        } catch (IOException e) {
            closeStands(stand::equals);
            TimeUnit.MILLISECONDS.sleep(200); // Ctrl-C ends the children first. That is no failure to keep.
            results.fail(row, provider, repeat, String.valueOf(e.getMessage()));
            show(repeat, row.name(), provider, "failed: " + e.getMessage(), startNs);
        }
    }

    /** Every provider is offered half the first peak of the faster peer, or of Lanner if that is slower. */
    private Row withOffer(Row row) throws IOException {
        String base = row.text(HALF_OF);
        if (base.isEmpty() || overrides.number(OFFERED) > 0) {
            return row;
        }
        double peer = Stream.of(Provider.values())
                .filter(Provider::isPeer)
                .flatMap(provider ->
                        results.samples(base, provider, Figure.RATE).stream().limit(1))
                .mapToDouble(Sample::value)
                .max()
                .orElseThrow(() -> new IOException("It needs a peer's result for " + base + ", or --set offered=N."));
        double peak = results.samples(base, Provider.LANNER, Figure.RATE).stream()
                .limit(1)
                .map(Sample::value)
                .reduce(peer, Math::min);
        return row.with(OFFERED, Math.round(peak / 2));
    }

    private void closeStands(Predicate<Stand> unwanted) throws IOException {
        for (Stand stand : stands.values().stream().filter(unwanted).toList()) {
            stands.values().remove(stand);
            stand.close();
        }
    }

    private static void show(int repeat, String title, Provider provider, String outcome, long startNs) {
        double seconds = (System.nanoTime() - startNs) / 1e9;
        System.err.printf(Locale.ROOT, "%d %-34s %-8s %14s  (%.1f s)%n", repeat, title, provider, outcome, seconds);
    }
}
