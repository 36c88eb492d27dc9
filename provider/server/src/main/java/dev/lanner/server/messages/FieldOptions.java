package dev.lanner.server.messages;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Requests;
import dev.lanner.operations.Notation;
import dev.lanner.server.cli.OptionTypes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The MSMQ fields of a message to send. */
final class FieldOptions {
    @Option(names = "--label", paramLabel = "TEXT", description = "A description of up to 249 characters.")
    private @Nullable String label;

    @Option(names = "--app-specific", paramLabel = "N", description = "A 32-bit number for the application.")
    private @Nullable Integer appSpecific;

    @Option(
            names = "--acknowledge",
            paramLabel = "RECEIPT",
            split = ",",
            converter = ReceiptWords.class,
            completionCandidates = ReceiptWords.class,
            description = "Receipts to ask for: positive-arrival, positive-receive, negative-arrival,"
                    + " negative-receive, full-reach-queue or full-receive.")
    private @Nullable List<Receipts> receipts;

    @Option(names = "--admin-queue", paramLabel = "QUEUE", description = "Where the receipts go.")
    private @Nullable String adminQueue;

    @Option(names = "--journal", description = "Keep a copy in system$;journal.")
    private @Nullable Boolean journal;

    @Option(
            names = "--dead-letter",
            negatable = true,
            description = "Keep the message as a dead letter if it expires, is rejected or is purged.")
    private @Nullable Boolean deadLetter;

    @Option(names = "--dead-letter-queue", paramLabel = "QUEUE", description = "Keep it there, not in a system queue.")
    private @Nullable String deadLetterQueue;

    @Option(names = "--trace", description = "Report each step between queue managers in system$;trace.")
    private @Nullable Boolean trace;

    @Option(
            names = "--time-to-reach-queue",
            paramLabel = "TIME",
            description = "How long the message may take to reach a queue on another queue manager. Default: for ever.")
    private @Nullable Duration timeToReachQueue;

    enum Receipts {
        POSITIVE_ARRIVAL(Requests.POSITIVE_ARRIVAL),
        POSITIVE_RECEIVE(Requests.POSITIVE_RECEIVE),
        NEGATIVE_ARRIVAL(Requests.NEGATIVE_ARRIVAL),
        NEGATIVE_RECEIVE(Requests.NEGATIVE_RECEIVE),
        FULL_REACH_QUEUE(Requests.POSITIVE_ARRIVAL | Requests.NEGATIVE_ARRIVAL),
        FULL_RECEIVE(Requests.POSITIVE_RECEIVE | Requests.NEGATIVE_ARRIVAL | Requests.NEGATIVE_RECEIVE);

        private final int flags;

        Receipts(int flags) {
            this.flags = flags;
        }
    }

    static final class ReceiptWords extends OptionTypes.Words implements ITypeConverter<Receipts> {
        ReceiptWords() {
            super(Receipts.values());
        }

        @Override
        public Receipts convert(String text) {
            return OptionTypes.read(word -> Notation.choice(word, Receipts.values()), text);
        }
    }

    /** The options that were given, as the properties that carry them. */
    Map<String, @Nullable Object> properties() {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        properties.put(PropertyNames.LABEL, label);
        properties.put(PropertyNames.APP_SPECIFIC, appSpecific);
        if (receipts != null) {
            properties.put(
                    PropertyNames.ACKNOWLEDGE,
                    receipts.stream().mapToInt(each -> each.flags).reduce(0, (all, flags) -> all | flags));
        }
        properties.put(PropertyNames.ADMIN_QUEUE, adminQueue);
        properties.put(PropertyNames.JOURNAL, journal);
        properties.put(PropertyNames.DEAD_LETTER, deadLetter);
        properties.put(PropertyNames.DEAD_LETTER_QUEUE, deadLetterQueue);
        properties.put(PropertyNames.TRACE, trace);
        properties.put(
                PropertyNames.TIME_TO_REACH_QUEUE, timeToReachQueue == null ? null : timeToReachQueue.toMillis());
        properties.values().removeIf(Objects::isNull);
        return properties;
    }
}
