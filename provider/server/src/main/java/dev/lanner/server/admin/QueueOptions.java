package dev.lanner.server.admin;

import dev.lanner.operations.QueueChanges;
import dev.lanner.operations.Section;
import dev.lanner.server.cli.OptionTypes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The settings of a queue or a topic. {@link QueueChanges} reads their values, by the rules that it has for files too. */
final class QueueOptions {
    @Option(names = "--label", paramLabel = "TEXT", description = "A description. Label:TEXT finds a public queue.")
    @Nullable
    String label;

    @Option(names = "--category", paramLabel = "GUID", description = "A group that searches can ask for.")
    @Nullable
    String category;

    @Option(names = "--base-priority", paramLabel = "N", description = "Kept for a public queue. It orders nothing.")
    @Nullable
    String basePriority;

    @Option(names = "--journal", negatable = true, description = "Copy each received message to NAME;journal.")
    @Nullable
    Boolean journal;

    @Option(
            names = "--dead-letters",
            paramLabel = "WHEN",
            completionCandidates = OptionTypes.DeadLetterWords.class,
            description = "For messages whose sender did not say: default, always or never.")
    @Nullable
    String deadLetters;

    @Option(
            names = "--quota",
            paramLabel = "SIZE",
            description = "Refuse sends above this size, such as 10MB. Default: none.")
    @Nullable
    String quota;

    @Option(
            names = "--journal-quota",
            paramLabel = "SIZE",
            description = "Refuse sends while the journal is this full. Default: none.")
    @Nullable
    String journalQuota;

    @Option(
            names = "--keep-for",
            paramLabel = "TIME",
            description = "For a journal or a system queue: drop messages older than this. Default: none.")
    @Nullable
    String keepFor;

    @Option(
            names = "--keep-bytes",
            paramLabel = "SIZE",
            description = "For a journal or a system queue: drop the oldest above this size. Default: none.")
    @Nullable
    String keepBytes;

    @Option(
            names = "--require-login",
            negatable = true,
            description = "Take messages only from users who have logged in.")
    @Nullable
    Boolean requireLogin;

    @Option(
            names = "--require-encryption",
            negatable = true,
            description = "Take messages only over TLS, or from within the process.")
    @Nullable
    Boolean requireEncryption;

    @Option(
            names = "--max-attempts",
            paramLabel = "N",
            description =
                    "Failed deliveries before a message moves to NAME;poison, or 0 for never. Default: 18, or 0 if ordered.")
    @Nullable
    String maxAttempts;

    @Option(names = "--immediate-retries", paramLabel = "N", description = "Retries with no delay. Default: 5.")
    @Nullable
    String immediateRetries;

    @Option(
            names = "--retry-delay",
            paramLabel = "TIME",
            description = "The first delay, which then doubles. Default: 1s.")
    @Nullable
    String delay;

    @Option(names = "--max-retry-delay", paramLabel = "TIME", description = "Where the doubling stops. Default: 30m.")
    @Nullable
    String delayMax;

    @Option(
            names = "--ordered",
            negatable = true,
            description = "Later messages wait behind one that waits for a retry. Default: only if transactional.")
    @Nullable
    Boolean ordered;

    /** What was given to a command that has these options. */
    static QueueChanges givenTo(CommandLine command) {
        Map<String, @Nullable Object> given = new HashMap<>();
        for (OptionSpec option : command.getParseResult().matchedOptions()) {
            given.put(option.longestName().substring("--".length()), option.getValue());
        }
        return QueueChanges.read(Section.of(given));
    }
}
