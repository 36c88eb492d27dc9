package dev.lanner.benchmark.row;

import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.LOAD;
import static dev.lanner.benchmark.row.Setting.NAME;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import java.util.EnumMap;
import java.util.List;
import java.util.stream.Collectors;

/** One workload, as the settings that were given. It is written as words, such as {@code express body=256}. */
public final class Row {
    private final EnumMap<Setting, String> given;

    private Row(EnumMap<Setting, String> given) {
        this.given = given;
    }

    public static Row parse(String words) {
        var given = new EnumMap<Setting, String>(Setting.class);
        for (String word : words.split(" ", -1)) {
            if (!word.isEmpty()) {
                String[] keyAndValue = word.split("=", 2);
                Setting setting = Setting.named(keyAndValue[0]);
                String value = keyAndValue.length == 2 ? keyAndValue[1] : "true";
                setting.check(value);
                given.put(setting, value);
            }
        }
        return new Row(given);
    }

    public String name() {
        return text(NAME);
    }

    public String text(Setting setting) {
        return given.getOrDefault(setting, setting.fallback());
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    /** The least or the most length of a warm-up, stretched as this row asks. */
    public int warmUpMs(Setting bound) {
        return number(Setting.WARM_UP_TIMES) * number(bound);
    }

    public boolean is(Setting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    public boolean is(Setting setting, String... anyOf) {
        return List.of(anyOf).contains(text(setting));
    }

    /** Whether it measures a start or a server at rest, which nothing that only other rows need may burden. */
    public boolean isBare() {
        return is(LOAD, "cold-start", "idle", "hub");
    }

    public boolean inAppServer() {
        return is(LINK, "wildfly", "payara");
    }

    public Row with(Setting setting, Object value) {
        var changed = given.clone();
        changed.put(setting, value.toString());
        return new Row(changed);
    }

    public Row with(Row changes) {
        var changed = given.clone();
        changed.putAll(changes.given);
        return new Row(changed);
    }

    public Row without(Setting... settings) {
        var changed = given.clone();
        List.of(settings).forEach(changed::remove);
        return new Row(changed);
    }

    /** The same, for a second queue that is named after this one's. */
    public Row beside(String purpose) {
        return with(QUEUE, text(QUEUE) + "-" + purpose);
    }

    @Override
    public String toString() {
        return given.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }
}
