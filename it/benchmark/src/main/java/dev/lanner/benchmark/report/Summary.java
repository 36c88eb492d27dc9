package dev.lanner.benchmark.report;

import dev.lanner.benchmark.load.Sample;
import java.util.List;

/**
 * The repeats of one figure on one provider.
 *
 * @param spread half the distance from the least to the most, as a share of the median
 */
record Summary(double median, double spread, double flushes, boolean flat, int repeats) {
    static Summary of(List<Sample> samples) {
        double[] values = samples.stream().mapToDouble(Sample::value).sorted().toArray();
        double[] flushes =
                samples.stream().mapToDouble(Sample::flushes).sorted().toArray();
        double range = values[values.length - 1] - values[0];
        return new Summary(
                median(values),
                range / 2 / median(values),
                median(flushes),
                samples.stream().allMatch(Sample::flat),
                values.length);
    }

    /** One run has no range, and a range is no share of nothing. */
    boolean hasSpread() {
        return repeats > 1 && median != 0;
    }

    private static double median(double[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
