package dev.lanner.server.trigger;

import dev.lanner.operations.Notation;
import dev.lanner.operations.Section;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Conditions, and the one action that follows if they all hold. */
record Rule(Conditions conditions, Action action) {
    private static final Duration TIMEOUT_DEFAULT = Duration.ofSeconds(30);
    private static final Duration TIMEOUT_MAX = Duration.ofDays(1);
    private static final List<Kind> KINDS = List.of(
            new Kind(ProgramAction.KEYS, ProgramAction::new),
            new Kind(HttpAction.KEYS, HttpAction::new),
            new Kind(HandlerAction.KEYS, HandlerAction::new));

    /** A kind of action. Its first key chooses it. */
    private record Kind(List<String> keys, BiFunction<Section, Duration, Action> reader) {}

    static Rule read(Section table) {
        List<Kind> chosen =
                KINDS.stream().filter(kind -> table.has(kind.keys().get(0))).toList();
        Stream<String> actionKeys = (chosen.isEmpty() ? KINDS : chosen).stream().flatMap(kind -> kind.keys().stream());
        table.only(Stream.of(Conditions.KEYS.stream(), Stream.of("timeout"), actionKeys)
                .flatMap(keys -> keys)
                .distinct()
                .toList());
        if (chosen.size() != 1) {
            throw table.error("A rule has one action, but this has %d. Give it one of 'program', 'url' and 'handler'."
                    .formatted(chosen.size()));
        }
        Duration timeout = Objects.requireNonNullElse(table.duration("timeout"), TIMEOUT_DEFAULT);
        if (timeout.isZero() || timeout.compareTo(TIMEOUT_MAX) > 0) {
            throw table.error(
                    "timeout", "It must be from 1ms to %s.".formatted(Notation.timeText(TIMEOUT_MAX.toMillis())));
        }
        return new Rule(Conditions.read(table), chosen.get(0).reader().apply(table, timeout));
    }

    String sentence() {
        return "%s, %s.".formatted(conditions.phrase(), action.phrase());
    }
}
