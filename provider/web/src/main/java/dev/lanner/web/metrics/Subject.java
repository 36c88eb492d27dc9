package dev.lanner.web.metrics;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A kind of thing that has figures, such as a queue.
 *
 * @param type names it in JMX
 * @param prefix starts the names of its metrics
 * @param label tells its series apart
 */
record Subject<T>(String type, String prefix, String label, Function<T, String> namer, List<Figure<T>> figures) {
    /** By name, the values of each in the order of {@link #figures}. These take far less memory than the things do. */
    SortedMap<String, double[]> measure(List<T> things) {
        SortedMap<String, double[]> rows = new TreeMap<>();
        for (T thing : things) {
            double[] values = new double[figures.size()];
            for (int column = 0; column < values.length; column++) {
                values[column] = figures.get(column).reader().applyAsDouble(thing);
            }
            rows.put(namer.apply(thing), values);
        }
        return rows;
    }
}
