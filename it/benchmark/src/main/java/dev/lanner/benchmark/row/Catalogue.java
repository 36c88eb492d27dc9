package dev.lanner.benchmark.row;

import static dev.lanner.benchmark.row.Setting.FLOOR;
import static dev.lanner.benchmark.row.Setting.GOAL;
import static dev.lanner.benchmark.row.Setting.GROUP;
import static dev.lanner.benchmark.row.Setting.HALF_OF;
import static dev.lanner.benchmark.row.Setting.NAME;
import static dev.lanner.benchmark.row.Setting.PEERS_FROM;
import static dev.lanner.benchmark.row.Setting.TEN_TIMES;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows, in the order in which they run and are reported. */
public final class Catalogue {
    private static final Pattern GROUP_LINE = Pattern.compile("\\[(.+)]");
    private static final Pattern ROW_LINE = Pattern.compile("([\\w-]+)(?: +like=(\\S+))?([^#]*)#? ?(.*)");

    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Map<String, String> notes = new HashMap<>();

    public Catalogue(String text) {
        String group = "";
        for (String line : text.lines().toList()) {
            Matcher heading = GROUP_LINE.matcher(line);
            Matcher row = ROW_LINE.matcher(line);
            if (heading.matches()) {
                group = heading.group(1);
            } else if (row.matches()) {
                add(row, group);
            } else if (!line.isBlank() && !line.startsWith("#")) {
                throw new IllegalArgumentException("This is neither a group nor a row: " + line);
            }
        }
    }

    public static Catalogue standard() throws IOException {
        try (InputStream text = Objects.requireNonNull(Catalogue.class.getResourceAsStream("/rows.txt"))) {
            return new Catalogue(new String(text.readAllBytes(), UTF_8));
        }
    }

    public List<Row> all() {
        return List.copyOf(rows.values());
    }

    public Row named(String name) {
        Row row = rows.get(name);
        if (row == null) {
            throw new IllegalArgumentException("There is no row '" + name + "'.");
        }
        return row;
    }

    /** The rows whose name or group matches any of the patterns, in which {@code *} stands for anything. */
    public List<Row> matching(List<String> patterns) {
        for (String pattern : patterns) {
            if (all().stream().noneMatch(row -> matches(row, pattern))) {
                throw new IllegalArgumentException("No row or group matches '" + pattern + "'. Try --list.");
            }
        }
        return all().stream()
                .filter(row -> patterns.stream().anyMatch(pattern -> matches(row, pattern)))
                .toList();
    }

    public String noteOn(Row row) {
        return notes.getOrDefault(row.name(), "");
    }

    private static boolean matches(Row row, String pattern) {
        String expression = Pattern.quote(pattern).replace("*", "\\E.*\\Q");
        return row.name().matches(expression) || row.text(GROUP).matches(expression);
    }

    private void add(Matcher line, String group) {
        String name = line.group(1);
        Row row = Row.parse(line.group(3)).with(NAME, name).with(GROUP, group);
        if (line.group(2) != null) {
            row = named(line.group(2))
                    .without(GOAL, FLOOR, PEERS_FROM, TEN_TIMES, HALF_OF)
                    .with(row);
        }
        Stream.of(PEERS_FROM, TEN_TIMES, HALF_OF)
                .map(row::text)
                .filter(other -> !other.isEmpty())
                .forEach(this::named);
        if (rows.put(name, row) != null) {
            throw new IllegalArgumentException("There are two rows named '" + name + "'.");
        }
        notes.put(name, line.group(4));
    }
}
