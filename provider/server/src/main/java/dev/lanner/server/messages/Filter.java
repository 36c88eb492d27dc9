package dev.lanner.server.messages;

import static java.util.Objects.requireNonNull;

import dev.lanner.operations.Choice;
import dev.lanner.operations.Selectors;
import dev.lanner.server.cli.Failures;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose among a queue's messages. */
final class Filter {
    @Option(
            names = "--selector",
            paramLabel = "SELECTOR",
            description = "Only messages that this JMS selector accepts.")
    private @Nullable String selector;

    @Option(names = "--id", paramLabel = "ID", description = "Only the message with this id.")
    private @Nullable String id;

    @Option(names = "--correlation-id", paramLabel = "ID", description = "Only messages with this correlation id.")
    private @Nullable String correlationId;

    @Option(
            names = "--lookup-id",
            paramLabel = "N",
            split = ",",
            description = "Only the messages with these lookup ids.")
    private @Nullable List<Long> lookupIds;

    boolean isGiven() {
        long given = Stream.of(selector, id, correlationId, lookupIds)
                .filter(Objects::nonNull)
                .count();
        if (given > 1) {
            throw Failures.invalid("Give only one of --selector, --id, --correlation-id and --lookup-id");
        }
        return given == 1;
    }

    /** Empty for all messages. */
    String selector() {
        if (!isGiven()) {
            return "";
        } else if (id != null) {
            return Selectors.byId(id);
        } else if (correlationId != null) {
            return Selectors.byCorrelationId(correlationId);
        } else if (lookupIds != null) {
            return lookupIds.stream().map(Selectors::byLookupId).collect(Collectors.joining(" OR "));
        }
        return requireNonNull(selector);
    }

    Choice choice() {
        return isGiven() && lookupIds != null ? Choice.of(lookupIds) : Choice.matching(selector());
    }

    static long checkCount(long count) {
        if (count < 1) {
            throw Failures.invalid("--count must be at least 1, but was " + count);
        }
        return count;
    }
}
