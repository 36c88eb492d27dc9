package dev.lanner.server;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.wire.QueueSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a queue does when a delivery fails. An option that is not given changes nothing. */
final class RetryOptions {
    @Option(
            names = "--max-attempts",
            paramLabel = "N",
            description =
                    "Failed deliveries before a message moves to NAME;poison, or 0 for never. Default: 18, or 0 if ordered.")
    private @Nullable Integer maxAttempts;

    @Option(names = "--immediate-retries", paramLabel = "N", description = "Retries with no delay. Default: 5.")
    private @Nullable Integer immediateRetries;

    @Option(
            names = "--retry-delay",
            paramLabel = "TIME",
            description = "The first delay, which then doubles. Default: 1s.")
    private @Nullable Duration delay;

    @Option(names = "--max-retry-delay", paramLabel = "TIME", description = "Where the doubling stops. Default: 30m.")
    private @Nullable Duration delayMax;

    @Option(
            names = "--ordered",
            negatable = true,
            description = "Later messages wait behind one that waits for a retry. Default: only if transactional.")
    private @Nullable Boolean ordered;

    QueueSettings applyTo(QueueSettings old) {
        boolean inOrder = requireNonNullElse(ordered, old.ordered());
        boolean limitWasChosen = old.maxAttempts() != usualAttempts(old.ordered());
        long delayMillis = delay == null ? old.retryDelayMillis() : delay.toMillis();
        return new QueueSettings(
                requireNonNullElse(maxAttempts, limitWasChosen ? old.maxAttempts() : usualAttempts(inOrder)),
                requireNonNullElse(immediateRetries, old.immediateRetries()),
                delayMillis,
                delayMax == null ? Math.max(delayMillis, old.retryDelayMaxMillis()) : delayMax.toMillis(),
                inOrder);
    }

    private static int usualAttempts(boolean ordered) {
        return (ordered ? QueueSettings.ORDERED : QueueSettings.DEFAULT).maxAttempts();
    }
}
