package dev.lanner.server;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.QueueProperties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a queue is, and how much it holds. An option that is not given changes nothing. */
final class PropertyOptions {
    @Option(names = "--label", paramLabel = "TEXT", description = "A description. Label:TEXT finds a public queue.")
    private @Nullable String label;

    @Option(names = "--category", paramLabel = "GUID", description = "A group that searches can ask for.")
    private @Nullable UUID category;

    @Option(names = "--base-priority", paramLabel = "N", description = "Kept for a public queue. It orders nothing.")
    private @Nullable Integer basePriority;

    @Option(names = "--journal", negatable = true, description = "Copy each received message to NAME;journal.")
    private @Nullable Boolean journal;

    @Option(
            names = "--dead-letters",
            paramLabel = "WHEN",
            description = "For messages whose sender did not say: default, always or never.")
    private QueueProperties.@Nullable DeadLetters deadLetters;

    @Option(
            names = "--quota",
            paramLabel = "SIZE",
            converter = OptionTypes.SizeLimit.class,
            description = "Refuse sends above this size, such as 10MB. Default: none.")
    private @Nullable Long quotaBytes;

    @Option(
            names = "--journal-quota",
            paramLabel = "SIZE",
            converter = OptionTypes.SizeLimit.class,
            description = "Refuse sends while the journal is this full. Default: none.")
    private @Nullable Long journalQuotaBytes;

    @Option(
            names = "--keep-for",
            paramLabel = "TIME",
            converter = OptionTypes.TimeLimit.class,
            description = "For a journal or a system queue: drop messages older than this. Default: none.")
    private @Nullable Long keepMillis;

    @Option(
            names = "--keep-bytes",
            paramLabel = "SIZE",
            converter = OptionTypes.SizeLimit.class,
            description = "For a journal or a system queue: drop the oldest above this size. Default: none.")
    private @Nullable Long keepBytes;

    @Option(
            names = "--require-login",
            negatable = true,
            description = "Take messages only from users who have logged in.")
    private @Nullable Boolean requireLogin;

    @Option(
            names = "--require-encryption",
            negatable = true,
            description = "Take messages only over TLS, or from within the process.")
    private @Nullable Boolean requireEncryption;

    QueueProperties applyTo(QueueProperties old) {
        // Other options take 0 for "no limit". Here that slip would drop every message.
        if ((keepMillis != null && keepMillis == 0) || (keepBytes != null && keepBytes == 0)) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A retention of 0 would drop every message, so nothing was changed. For no limit, use none.");
        }
        return new QueueProperties(
                old.kind(),
                requireNonNullElse(label, old.label()),
                requireNonNullElse(category, old.category()),
                requireNonNullElse(basePriority, old.basePriority()),
                requireNonNullElse(journal, old.journal()),
                requireNonNullElse(deadLetters, old.deadLetters()),
                requireNonNullElse(quotaBytes, old.quotaBytes()),
                requireNonNullElse(journalQuotaBytes, old.journalQuotaBytes()),
                requireNonNullElse(keepMillis, old.keepMillis()),
                requireNonNullElse(keepBytes, old.keepBytes()),
                new Admission(
                        requireNonNullElse(requireLogin, old.admission().authenticated()),
                        requireNonNullElse(requireEncryption, old.admission().encrypted())));
    }

    void noteWhatIsIgnored(QueueName queue, Terminal terminal) {
        if (basePriority != null && !queue.isPublic()) {
            terminal.note("'%s' is not a public queue, so its base priority stays 0.".formatted(queue));
        }
    }
}
