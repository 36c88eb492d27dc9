package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * What a queue is, and how much it holds.
 *
 * @param kind fixed when the queue is created
 * @param basePriority kept for a public queue; it plays no part in the order of its messages
 * @param journal whether each received message is copied to the queue's journal
 * @param deadLetters what becomes of a message that expires or is rejected, if its sender did not say
 * @param quotaBytes above this, with its subqueues, the queue refuses sends
 * @param journalQuotaBytes above this in its journal, the queue refuses sends while it keeps a journal
 * @param keepMillis a journal or a system queue drops messages older than this
 * @param keepBytes a journal or a system queue drops its oldest messages above this size
 */
public record QueueProperties(
        Kind kind,
        String label,
        UUID category,
        int basePriority,
        boolean journal,
        DeadLetters deadLetters,
        long quotaBytes,
        long journalQuotaBytes,
        long keepMillis,
        long keepBytes,
        Admission admission) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    public static final QueueProperties DEFAULT = new QueueProperties(
            Kind.ANY,
            "",
            new UUID(0, 0),
            0,
            false,
            DeadLetters.DEFAULT,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            Admission.ANYONE);

    /** Which sends a queue takes. The order of the constants is on disk. */
    public enum Kind {
        /** Both kinds, in order of priority. */
        ANY,
        /** Only transactions, in order of commit. */
        TRANSACTIONAL,
        NON_TRANSACTIONAL
    }

    /** The order of the constants is on disk. */
    public enum DeadLetters {
        /** For persistent messages, and then for a day. */
        DEFAULT,
        /** As if each sender had asked for it. */
        ALWAYS,
        NEVER
    }

    public QueueProperties {
        if (label.length() > QueueName.LENGTH_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_PROPERTY,
                    "A queue's label may have %d characters, but this one has %d."
                            .formatted(QueueName.LENGTH_MAX, label.length()));
        }
        if (basePriority != (short) basePriority) {
            throw new LannerException(
                    ErrorCode.INVALID_PROPERTY,
                    "A base priority must be from -32768 to 32767, but was " + basePriority + ".");
        }
        if (quotaBytes < 0 || journalQuotaBytes < 0 || keepMillis < 0 || keepBytes < 0) {
            throw new LannerException(ErrorCode.INVALID_PROPERTY, "A quota or a retention cannot be negative.");
        }
    }

    public boolean hasRetention() {
        return keepMillis != UNLIMITED || keepBytes != UNLIMITED;
    }

    public QueueProperties withKind(Kind value) {
        return with(copy -> copy.kind = value);
    }

    public QueueProperties withLabel(String value) {
        return with(copy -> copy.label = value);
    }

    public QueueProperties withCategory(UUID value) {
        return with(copy -> copy.category = value);
    }

    public QueueProperties withBasePriority(int value) {
        return with(copy -> copy.basePriority = value);
    }

    public QueueProperties withJournal(boolean value) {
        return with(copy -> copy.journal = value);
    }

    public QueueProperties withDeadLetters(DeadLetters value) {
        return with(copy -> copy.deadLetters = value);
    }

    public QueueProperties withQuotaBytes(long value) {
        return with(copy -> copy.quotaBytes = value);
    }

    public QueueProperties withJournalQuotaBytes(long value) {
        return with(copy -> copy.journalQuotaBytes = value);
    }

    public QueueProperties withKeepMillis(long value) {
        return with(copy -> copy.keepMillis = value);
    }

    public QueueProperties withKeepBytes(long value) {
        return with(copy -> copy.keepBytes = value);
    }

    public QueueProperties withAdmission(Admission value) {
        return with(copy -> copy.admission = value);
    }

    public static QueueProperties read(Decoder in) {
        return new QueueProperties(
                in.oneOf(Kind.values()),
                in.text(),
                in.uuid(),
                in.int32(),
                in.bool(),
                in.oneOf(DeadLetters.values()),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                new Admission(in.bool(), in.bool()));
    }

    public void write(Encoder out) {
        out.oneOf(kind)
                .text(label)
                .uuid(category)
                .int32(basePriority)
                .bool(journal)
                .oneOf(deadLetters);
        out.number(quotaBytes).number(journalQuotaBytes).number(keepMillis).number(keepBytes);
        out.bool(admission.authenticated()).bool(admission.encrypted());
    }

    private QueueProperties with(Consumer<Copy> change) {
        var copy = new Copy();
        change.accept(copy);
        return new QueueProperties(
                copy.kind,
                copy.label,
                copy.category,
                copy.basePriority,
                copy.journal,
                copy.deadLetters,
                copy.quotaBytes,
                copy.journalQuotaBytes,
                copy.keepMillis,
                copy.keepBytes,
                copy.admission);
    }

    private final class Copy {
        Kind kind = kind();
        String label = label();
        UUID category = category();
        int basePriority = basePriority();
        boolean journal = journal();
        DeadLetters deadLetters = deadLetters();
        long quotaBytes = quotaBytes();
        long journalQuotaBytes = journalQuotaBytes();
        long keepMillis = keepMillis();
        long keepBytes = keepBytes();
        Admission admission = admission();
    }
}
