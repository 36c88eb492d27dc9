package dev.lanner.benchmark.report;

import static dev.lanner.benchmark.row.Setting.GOAL;
import static dev.lanner.benchmark.row.Setting.PEERS_FROM;
import static dev.lanner.benchmark.row.Setting.TEN_TIMES;

import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.row.Row;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One figure of one row on all providers, and how it stands to its goal. */
final class Comparison {
    private static final int USUAL_GOAL = 2;
    private static final double FLOOR_GOAL = 0.8;

    /** Two ticks of the kernel's clock in ten seconds. */
    private static final double IDLE_PERCENT_MAX = 0.2;

    /** Ten times the work may take so many times as long. */
    private static final int SCALING_GOAL = 12;

    final Row row;
    final Figure figure;
    private final Results results;
    private final Map<Provider, Summary> summaries = new EnumMap<>(Provider.class);

    Comparison(Row row, Figure figure, Results results) {
        this.row = row;
        this.figure = figure;
        this.results = results;
        for (Provider provider : Provider.values()) {
            List<Sample> samples = results.samples(source(provider), provider, figure);
            if (!samples.isEmpty()) {
                summaries.put(provider, Summary.of(samples));
            }
        }
    }

    String title() {
        return figure.title(row);
    }

    /** Whether the row itself has this figure, and not only the row whose peers stand in. */
    boolean exists() {
        return summaries.keySet().stream().anyMatch(provider -> source(provider).equals(row.name()));
    }

    Optional<Summary> of(Provider provider) {
        return Optional.ofNullable(summaries.get(provider));
    }

    boolean failed(Provider provider) {
        return results.failure(source(provider), provider).isPresent();
    }

    /** Lanner against the best peer. */
    Optional<Double> ratio() {
        return figure.hasGoal() && figure != Figure.PROCESSOR
                ? against(Provider.LANNER, Provider::isPeer)
                : Optional.empty();
    }

    /** The ratio, and the share of the floor if there is one. */
    String standing() {
        return Stream.concat(
                        ratio().map(ratio -> String.format(Locale.ROOT, "%.2fx", ratio)).stream(),
                        floorShare().map(share -> (int) (100 * share) + "% of floor").stream())
                .collect(Collectors.joining(", "));
    }

    /** A row with a floor must reach both goals, unless even the floor cannot reach the ratio. */
    Optional<Verdict> verdict() {
        if (figure == Figure.PROCESSOR) {
            return of(Provider.LANNER)
                    .map(idle -> new Verdict(
                            title(),
                            figure.format(idle.median()),
                            figure.format(IDLE_PERCENT_MAX),
                            IDLE_PERCENT_MAX / idle.median()));
        }
        int times = figure.isRate() ? row.number(GOAL) : USUAL_GOAL;
        boolean possible = against(Provider.FLOOR, Provider::isPeer)
                .map(best -> best >= times)
                .orElse(true);
        var goals = new LinkedHashMap<String, Double>();
        ratio().filter(ratio -> possible).ifPresent(ratio -> goals.put(times + "x", ratio / times));
        floorShare().ifPresent(share -> goals.put("80% of floor", share / FLOOR_GOAL));
        return goals.values().stream()
                .min(Double::compare)
                .map(reached -> new Verdict(title(), standing(), String.join(", ", goals.keySet()), reached));
    }

    /** How much longer Lanner takes for ten times the work than in the row that has a tenth of this one's size. */
    Optional<Verdict> scaling() {
        List<Sample> tenth = results.samples(row.text(TEN_TIMES), Provider.LANNER, figure);
        if (tenth.isEmpty() || !figure.isRate()) {
            return Optional.empty();
        }
        return of(Provider.LANNER).map(whole -> {
            double longer = 10 * Summary.of(tenth).median() / whole.median();
            return new Verdict(
                    title() + " against " + row.text(TEN_TIMES),
                    String.format(Locale.ROOT, "%.1f times as long", longer),
                    "at most " + SCALING_GOAL,
                    SCALING_GOAL / longer);
        });
    }

    private Optional<Double> floorShare() {
        return against(Provider.LANNER, Provider.FLOOR::equals);
    }

    private Optional<Double> against(Provider provider, Predicate<Provider> others) {
        return of(provider)
                .flatMap(own -> summaries.entrySet().stream()
                        .filter(other -> others.test(other.getKey()))
                        .map(other ->
                                figure.advantage(own.median(), other.getValue().median()))
                        .min(Double::compare));
    }

    private String source(Provider provider) {
        return provider.isPeer() && !row.text(PEERS_FROM).isEmpty() ? row.text(PEERS_FROM) : row.name();
    }
}
