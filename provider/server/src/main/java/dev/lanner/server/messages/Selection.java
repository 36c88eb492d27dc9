package dev.lanner.server.messages;

import dev.lanner.core.name.QueueName;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which messages a command reads. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Selection {
    @Parameters(index = "0", paramLabel = "QUEUE")
    private String name;

    @Mixin
    private Filter filter;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "At most this many messages. Default: 1.")
    private long count = 1;

    public QueueName queue() {
        return QueueName.parse(name);
    }

    String selector() {
        return filter.selector();
    }

    long count() {
        return Filter.checkCount(count);
    }
}
