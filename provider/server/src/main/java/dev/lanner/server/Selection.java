package dev.lanner.server;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.operations.Selectors;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which messages a command reads. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class Selection {
    @Parameters(index = "0", paramLabel = "QUEUE")
    private String name;

    @Option(
            names = "--selector",
            paramLabel = "SELECTOR",
            description = "Only messages that this JMS selector accepts.")
    private @Nullable String selector;

    @Option(names = "--id", paramLabel = "ID", description = "Only the message with this id.")
    private @Nullable String id;

    @Option(names = "--correlation-id", paramLabel = "ID", description = "Only messages with this correlation id.")
    private @Nullable String correlationId;

    @Option(names = "--lookup-id", paramLabel = "N", description = "Only the message with this lookup id.")
    private @Nullable Long lookupId;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "At most this many messages. Default: 1.")
    private long count = 1;

    QueueName queue() {
        return QueueName.parse(name);
    }

    String selector() {
        if (Stream.of(selector, id, correlationId, lookupId)
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw invalid("Give only one of --selector, --id, --correlation-id and --lookup-id");
        }
        if (id != null) {
            return Selectors.byId(id);
        }
        if (correlationId != null) {
            return Selectors.byCorrelationId(correlationId);
        }
        return lookupId != null ? Selectors.byLookupId(lookupId) : Objects.requireNonNullElse(selector, "");
    }

    long count() {
        if (count < 1) {
            throw invalid("--count must be at least 1, but was " + count);
        }
        return count;
    }

    private static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ".");
    }
}
