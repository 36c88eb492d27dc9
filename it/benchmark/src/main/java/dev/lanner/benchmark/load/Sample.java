package dev.lanner.benchmark.load;

/**
 * One measurement.
 *
 * @param flushes for each operation, or NaN if the figure is not of operations
 * @param flat false if the warm-up ran out of time while the rate still moved
 */
public record Sample(Figure figure, double value, double flushes, boolean flat) {
    public static Sample parse(String text) {
        String[] words = text.split(" ", -1);
        return new Sample(
                Figure.valueOf(words[0]),
                Double.parseDouble(words[1]),
                Double.parseDouble(words[2]),
                words[3].equals("flat"));
    }

    @Override
    public String toString() {
        return figure + " " + value + " " + flushes + (flat ? " flat" : " moving");
    }
}
