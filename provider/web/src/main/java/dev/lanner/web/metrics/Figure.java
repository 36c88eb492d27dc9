package dev.lanner.web.metrics;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * One number about a {@code T}.
 *
 * @param name in lower case with underscores, without its subject's prefix or a counter's {@code _total}
 * @param counts whether it only ever rises
 * @param reader gives {@link #ABSENT} where there is no such number
 */
record Figure<T>(String name, String help, boolean counts, ToDoubleFunction<T> reader) {
    static final double ABSENT = Double.NaN;

    static <T> Figure<T> gauge(String name, String help, ToDoubleFunction<T> reader) {
        return new Figure<>(name, help, false, reader);
    }

    static <T> Figure<T> counter(String name, String help, ToDoubleFunction<T> reader) {
        return new Figure<>(name, help, true, reader);
    }

    static <T> Figure<T> flag(String name, String help, Predicate<T> test) {
        return gauge(name, help, each -> test.test(each) ? 1 : 0);
    }

    /** As JMX names it: {@code OldestAgeSeconds}. */
    String attribute() {
        return Arrays.stream(name.split("_"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
    }
}
