package dev.lanner.server;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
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
    String selector = "";

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "At most this many messages. Default: 1.")
    private long count = 1;

    QueueName queue() {
        return QueueName.parse(name);
    }

    long count() {
        if (count < 1) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "--count must be at least 1, but was " + count + ".");
        }
        return count;
    }
}
