package dev.lanner.operations;

import static java.util.Objects.requireNonNull;

import dev.lanner.client.Admin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.QueueSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings that were given for a queue or a topic. One that was not given changes nothing. */
public final class QueueChanges {
    /** The names of the settings in a file. A command's options are the same after {@code --}. */
    public static final List<String> KEYS =
            QueueField.ALL.stream().map(QueueField::key).toList();

    /** The names of the settings in JSON. */
    public static final List<String> JSON_KEYS =
            QueueField.ALL.stream().map(QueueField::jsonKey).toList();

    private final Map<String, Object> given = new HashMap<>();

    private QueueChanges() {}

    /** Reads those of {@link #KEYS} that the table has. The caller checks it for other keys. */
    public static QueueChanges read(Section table) {
        var changes = new QueueChanges();
        QueueField.ALL.forEach(field -> changes.put(field, table.parsed(field.key(), field.parser())));
        return changes;
    }

    /** Reads {@link #JSON_KEYS}, and refuses any other. */
    public static QueueChanges fromJson(Map<String, ? extends @Nullable Object> object) {
        Section fields = Section.of(object).only(JSON_KEYS);
        var changes = new QueueChanges();
        QueueField.ALL.forEach(field -> changes.put(field, fromJson(fields, field)));
        return changes;
    }

    public boolean isEmpty() {
        return given.isEmpty();
    }

    /** Whether a base priority was given that this queue, not being public, does not keep. */
    public boolean hasIgnoredBasePriority(QueueName queue) {
        return given.containsKey(QueueField.BASE_PRIORITY.key()) && !queue.isPublic();
    }

    public boolean kindDiffersFrom(QueueProperties properties) {
        return or(QueueField.KIND, properties.kind()) != properties.kind();
    }

    /** Each as {@code quota 2MB}. */
    public List<String> given() {
        QueueSettings settings = settingsIfNew();
        QueueProperties properties = propertiesIfNew();
        return QueueField.ALL.stream()
                .filter(field -> given.containsKey(field.key()))
                .map(field -> field.key() + " " + field.print(settings, properties))
                .toList();
    }

    public void create(Admin admin, QueueName queue) {
        admin.create(queue, settingsIfNew(), propertiesIfNew());
    }

    /** Refuses a change of kind. */
    public void update(Admin admin, QueueName queue) {
        admin.update(queue, this::applyTo, old -> applyTo(queue, old));
    }

    public QueueSettings settingsIfNew() {
        return applyTo(kindIfNew() == Kind.TRANSACTIONAL ? QueueSettings.ORDERED : QueueSettings.DEFAULT);
    }

    public QueueProperties propertiesIfNew() {
        return applyTo(QueueProperties.DEFAULT.withKind(kindIfNew()));
    }

    /** What these changes would alter, each as {@code quota 1MB -> 2MB}. Refuses a change of kind. */
    public List<String> differences(QueueName queue, QueueSettings settings, QueueProperties properties) {
        QueueSettings newSettings = applyTo(settings);
        QueueProperties newProperties = applyTo(queue, properties);
        return QueueField.ALL.stream()
                .filter(field -> !Objects.equals(
                        field.getter().apply(settings, properties),
                        field.getter().apply(newSettings, newProperties)))
                .map(field -> "%s %s -> %s"
                        .formatted(
                                field.key(),
                                field.print(settings, properties),
                                field.print(newSettings, newProperties)))
                .toList();
    }

    private Kind kindIfNew() {
        return or(QueueField.KIND, Kind.ANY);
    }

    private QueueSettings applyTo(QueueSettings old) {
        boolean ordered = or(QueueField.ORDERED, old.ordered());
        boolean limitWasChosen = old.maxAttempts() != usualAttempts(old.ordered());
        long delayMillis = or(QueueField.RETRY_DELAY, old.retryDelayMillis());
        return new QueueSettings(
                or(QueueField.MAX_ATTEMPTS, limitWasChosen ? old.maxAttempts() : usualAttempts(ordered)),
                or(QueueField.IMMEDIATE_RETRIES, old.immediateRetries()),
                delayMillis,
                or(QueueField.MAX_RETRY_DELAY, Math.max(delayMillis, old.retryDelayMaxMillis())),
                ordered);
    }

    private QueueProperties applyTo(QueueName queue, QueueProperties old) {
        Kind kind = or(QueueField.KIND, old.kind());
        if (kind != old.kind()) {
            throw new LannerException(
                    ErrorCode.INVALID_PROPERTY,
                    "'%s' is of the kind '%s', and cannot become '%s': a kind is fixed at creation. Create another with that kind, and move the messages there."
                            .formatted(queue, Notation.word(old.kind()), Notation.word(kind)));
        }
        return applyTo(old);
    }

    private QueueProperties applyTo(QueueProperties old) {
        return new QueueProperties(
                old.kind(),
                or(QueueField.LABEL, old.label()),
                or(QueueField.CATEGORY, old.category()),
                or(QueueField.BASE_PRIORITY, old.basePriority()),
                or(QueueField.JOURNAL, old.journal()),
                or(QueueField.DEAD_LETTERS, old.deadLetters()),
                or(QueueField.QUOTA, old.quotaBytes()),
                or(QueueField.JOURNAL_QUOTA, old.journalQuotaBytes()),
                or(QueueField.KEEP_FOR, old.keepMillis()),
                or(QueueField.KEEP_BYTES, old.keepBytes()),
                new Admission(
                        or(QueueField.REQUIRE_LOGIN, old.admission().authenticated()),
                        or(QueueField.REQUIRE_ENCRYPTION, old.admission().encrypted())));
    }

    private static int usualAttempts(boolean ordered) {
        return (ordered ? QueueSettings.ORDERED : QueueSettings.DEFAULT).maxAttempts();
    }

    private static @Nullable Object fromJson(Section fields, QueueField<?> field) {
        String key = field.jsonKey();
        if (field.type() == Long.class && fields.isNull(key)) {
            return fields.checking(key, () -> field.parser().apply(Notation.NO_LIMIT));
        } else if (field.type() == Long.class && fields.isNumber(key)) {
            long amount = requireNonNull(fields.number(key, 0, Long.MAX_VALUE));
            boolean isRetention = field.equals(QueueField.KEEP_FOR) || field.equals(QueueField.KEEP_BYTES);
            return isRetention ? fields.checking(key, () -> QueueField.retention(amount)) : amount;
        }
        return fields.parsed(key, field.parser());
    }

    private void put(QueueField<?> field, @Nullable Object value) {
        if (value != null) {
            given.put(field.key(), value);
        }
    }

    private <T> T or(QueueField<T> field, T otherwise) {
        return field.type().cast(given.getOrDefault(field.key(), otherwise));
    }
}
