package dev.lanner.server;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns that are as wide as their widest cell. */
final class Table {
    private Table() {}

    static String of(List<String> headings, Stream<List<?>> cells) {
        List<List<?>> rows = Stream.concat(Stream.of(headings), cells).toList();
        String format = IntStream.range(0, headings.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).toString().length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        return rows.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .collect(Collectors.joining("\n"));
    }
}
