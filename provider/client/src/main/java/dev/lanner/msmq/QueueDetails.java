package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import java.time.Instant;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The properties of a queue itself. Each getter asks the queue manager, and each change is on disk when it returns. */
abstract class QueueDetails {
    /** No quota. */
    public static final long INFINITE_QUEUE_SIZE = 0xFFFF_FFFFL;

    private static final int KILOBYTE = 1024;

    final Handle handle;

    QueueDetails(Handle handle) {
        this.handle = handle;
    }

    /** The path without its machine, such as {@code private$\orders}. */
    public String getQueueName() {
        String path = QueueName.parse(status().name()).pathName();
        return path.substring(path.indexOf('\\') + 1);
    }

    public String getMachineName() {
        return handle.link.admin(Admin::machine).name();
    }

    /** {@code PUBLIC=…} or {@code PRIVATE=…}. It does not reach a later queue of the same name. */
    public String getFormatName() {
        return status().formatName();
    }

    public UUID getId() {
        return status().id();
    }

    /** Whether it takes only sends in a transaction. A queue that takes both kinds, as JMS's do, says false. */
    public boolean isTransactional() {
        return properties().kind() == QueueProperties.Kind.TRANSACTIONAL;
    }

    public Instant getCreateTime() {
        return Instant.ofEpochMilli(status().createdMillis());
    }

    public Instant getLastModifyTime() {
        return Instant.ofEpochMilli(status().modifiedMillis());
    }

    /** Includes those that open transactions have received. */
    public long getMessageCount() {
        return status().messages();
    }

    public String getLabel() {
        return properties().label();
    }

    /** Up to 124 characters. */
    public void setLabel(String label) {
        required(label, "label");
        update(properties -> properties.withLabel(label));
    }

    public UUID getCategory() {
        return properties().category();
    }

    public void setCategory(UUID category) {
        required(category, "category");
        update(properties -> properties.withCategory(category));
    }

    public int getBasePriority() {
        return properties().basePriority();
    }

    public void setBasePriority(int priority) {
        update(properties -> properties.withBasePriority(priority));
    }

    public boolean isUseJournalQueue() {
        return properties().journal();
    }

    /** Whether each received message is copied to the queue's journal. */
    public void setUseJournalQueue(boolean use) {
        update(properties -> properties.withJournal(use));
    }

    /** In kilobytes. */
    public long getMaximumQueueSize() {
        return kilobytes(properties().quotaBytes());
    }

    public void setMaximumQueueSize(long kilobytes) {
        long bytes = bytes(kilobytes);
        update(properties -> properties.withQuotaBytes(bytes));
    }

    /** In kilobytes. */
    public long getMaximumJournalSize() {
        return kilobytes(properties().journalQuotaBytes());
    }

    public void setMaximumJournalSize(long kilobytes) {
        long bytes = bytes(kilobytes);
        update(properties -> properties.withJournalQuotaBytes(bytes));
    }

    private QueueProperties properties() {
        return status().properties();
    }

    private QueueStatus status() {
        return handle.link.admin(admin -> admin.describe(handle.name));
    }

    private void update(UnaryOperator<QueueProperties> change) {
        handle.link.admin(admin -> {
            admin.update(handle.name, UnaryOperator.identity(), change);
            return true;
        });
    }

    private static long kilobytes(long bytes) {
        return bytes == QueueProperties.UNLIMITED ? INFINITE_QUEUE_SIZE : bytes / KILOBYTE;
    }

    private static long bytes(long kilobytes) {
        if (kilobytes < 0 || kilobytes > INFINITE_QUEUE_SIZE) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE,
                    "A quota is from 0 to %d kilobytes, but was %d.".formatted(INFINITE_QUEUE_SIZE, kilobytes));
        }
        return kilobytes == INFINITE_QUEUE_SIZE ? QueueProperties.UNLIMITED : kilobytes * KILOBYTE;
    }
}
