package dev.lanner.operations;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueProperties.DeadLetters;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.QueueSettings;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * One setting of a queue.
 *
 * @param key its name in a file, and after {@code --} in a command
 * @param jsonKey its name in JSON, where sizes and times are numbers of bytes and milliseconds, and null is no limit
 */
record QueueField<T>(
        String key,
        String jsonKey,
        Class<T> type,
        Function<String, T> parser,
        Function<T, String> printer,
        BiFunction<QueueSettings, QueueProperties, T> getter) {
    static final QueueField<Kind> KIND = choice("kind", "kind", Kind.class, (s, p) -> p.kind());
    static final QueueField<String> LABEL =
            new QueueField<>("label", "label", String.class, text -> text, Quoted::of, (s, p) -> p.label());
    static final QueueField<UUID> CATEGORY = new QueueField<>(
            "category", "category", UUID.class, Notation::guid, UUID::toString, (s, p) -> p.category());
    static final QueueField<Integer> BASE_PRIORITY =
            count("base-priority", "basePriority", Short.MIN_VALUE, Short.MAX_VALUE, (s, p) -> p.basePriority());
    static final QueueField<Boolean> JOURNAL = flag("journal", "journal", (s, p) -> p.journal());
    static final QueueField<DeadLetters> DEAD_LETTERS =
            choice("dead-letters", "deadLetters", DeadLetters.class, (s, p) -> p.deadLetters());
    static final QueueField<Long> QUOTA = size("quota", "quotaBytes", Notation::sizeLimit, (s, p) -> p.quotaBytes());
    static final QueueField<Long> JOURNAL_QUOTA =
            size("journal-quota", "journalQuotaBytes", Notation::sizeLimit, (s, p) -> p.journalQuotaBytes());
    static final QueueField<Long> KEEP_FOR =
            time("keep-for", "keepMillis", text -> retention(Notation.timeLimit(text)), (s, p) -> p.keepMillis());
    static final QueueField<Long> KEEP_BYTES =
            size("keep-bytes", "keepBytes", text -> retention(Notation.sizeLimit(text)), (s, p) -> p.keepBytes());
    static final QueueField<Boolean> REQUIRE_LOGIN =
            flag("require-login", "requireLogin", (s, p) -> p.admission().authenticated());
    static final QueueField<Boolean> REQUIRE_ENCRYPTION = flag(
            "require-encryption", "requireEncryption", (s, p) -> p.admission().encrypted());
    static final QueueField<Integer> MAX_ATTEMPTS =
            count("max-attempts", "maxAttempts", 0, Integer.MAX_VALUE, (s, p) -> s.maxAttempts());
    static final QueueField<Integer> IMMEDIATE_RETRIES =
            count("immediate-retries", "immediateRetries", 0, Integer.MAX_VALUE, (s, p) -> s.immediateRetries());
    static final QueueField<Long> RETRY_DELAY =
            time("retry-delay", "retryDelayMillis", QueueField::millis, (s, p) -> s.retryDelayMillis());
    static final QueueField<Long> MAX_RETRY_DELAY =
            time("max-retry-delay", "maxRetryDelayMillis", QueueField::millis, (s, p) -> s.retryDelayMaxMillis());
    static final QueueField<Boolean> ORDERED = flag("ordered", "ordered", (s, p) -> s.ordered());

    static final List<QueueField<?>> ALL = List.of(
            KIND,
            LABEL,
            CATEGORY,
            BASE_PRIORITY,
            JOURNAL,
            DEAD_LETTERS,
            QUOTA,
            JOURNAL_QUOTA,
            KEEP_FOR,
            KEEP_BYTES,
            REQUIRE_LOGIN,
            REQUIRE_ENCRYPTION,
            MAX_ATTEMPTS,
            IMMEDIATE_RETRIES,
            RETRY_DELAY,
            MAX_RETRY_DELAY,
            ORDERED);

    /** As a file would have it. */
    String print(QueueSettings settings, QueueProperties properties) {
        return printer.apply(getter.apply(settings, properties));
    }

    /** Other settings take 0 for "no limit". Here that slip would drop every message. */
    static long retention(long value) {
        if (value == 0) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A retention of 0 would drop every message, so nothing was changed. For no limit, use none.");
        }
        return value;
    }

    private static long millis(String text) {
        return Notation.duration(text).toMillis();
    }

    private static <E extends Enum<E>> QueueField<E> choice(
            String key, String jsonKey, Class<E> type, BiFunction<QueueSettings, QueueProperties, E> getter) {
        return new QueueField<>(
                key, jsonKey, type, text -> Notation.choice(text, type.getEnumConstants()), Notation::word, getter);
    }

    private static QueueField<Boolean> flag(
            String key, String jsonKey, BiFunction<QueueSettings, QueueProperties, Boolean> getter) {
        return new QueueField<>(key, jsonKey, Boolean.class, Notation::flag, Object::toString, getter);
    }

    private static QueueField<Integer> count(
            String key,
            String jsonKey,
            int least,
            int most,
            BiFunction<QueueSettings, QueueProperties, Integer> getter) {
        return new QueueField<>(
                key,
                jsonKey,
                Integer.class,
                text -> (int) Notation.number(text, least, most),
                Object::toString,
                getter);
    }

    private static QueueField<Long> size(
            String key,
            String jsonKey,
            Function<String, Long> parser,
            BiFunction<QueueSettings, QueueProperties, Long> getter) {
        return new QueueField<>(key, jsonKey, Long.class, parser, Notation::sizeText, getter);
    }

    private static QueueField<Long> time(
            String key,
            String jsonKey,
            Function<String, Long> parser,
            BiFunction<QueueSettings, QueueProperties, Long> getter) {
        return new QueueField<>(key, jsonKey, Long.class, parser, Notation::timeText, getter);
    }
}
