package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.client.Admin;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * The properties of a queue itself. Each getter asks its queue manager, and each change is on disk when it returns. What
 * the directory lists of a remote public queue is read from there instead, and may lag behind a change.
 */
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
        String path = listed().map(PublicQueue::path)
                .orElseGet(() -> QueueName.parse(status().name()).pathName());
        return path.substring(path.indexOf('\\') + 1);
    }

    public String getMachineName() {
        Home home = handle.home();
        return home.isRemote() ? home.host() : handle.link.admin(Admin::machine).name();
    }

    /** {@code PUBLIC=…} or {@code PRIVATE=…}. It does not reach a later queue of the same name. */
    public String getFormatName() {
        return listed().map(queue -> new QueueName.PublicId(queue.id()).toString())
                .orElseGet(() -> status().formatName());
    }

    public UUID getId() {
        return listed().map(PublicQueue::id).orElseGet(() -> status().id());
    }

    /** Whether it takes only sends in a transaction. A queue that takes both kinds, as JMS's do, says false. */
    public boolean isTransactional() {
        return listed().map(PublicQueue::kind).orElseGet(() -> properties().kind())
                == QueueProperties.Kind.TRANSACTIONAL;
    }

    public Instant getCreateTime() {
        return Instant.ofEpochMilli(listed().map(PublicQueue::createdMillis).orElseGet(() -> status().createdMillis()));
    }

    public Instant getLastModifyTime() {
        return Instant.ofEpochMilli(
                listed().map(PublicQueue::modifiedMillis).orElseGet(() -> status().modifiedMillis()));
    }

    /** Includes those that open transactions have received. */
    public long getMessageCount() {
        return status().messages();
    }

    public String getLabel() {
        return listed().map(PublicQueue::label).orElseGet(() -> properties().label());
    }

    /** Up to 124 characters. */
    public void setLabel(String label) {
        required(label, "label");
        update(properties -> properties.withLabel(label));
    }

    public UUID getCategory() {
        return listed().map(PublicQueue::category).orElseGet(() -> properties().category());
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

    public boolean isAuthenticate() {
        return properties().admission().authenticated();
    }

    /** Whether the queue takes messages only from senders who have logged in. */
    public void setAuthenticate(boolean authenticate) {
        update(old ->
                old.withAdmission(new Admission(authenticate, old.admission().encrypted())));
    }

    public EncryptionRequired getEncryptionRequired() {
        return properties().admission().encrypted() ? EncryptionRequired.BODY : EncryptionRequired.OPTIONAL;
    }

    public void setEncryptionRequired(EncryptionRequired encryption) {
        boolean encrypted = required(encryption, "encryption") == EncryptionRequired.BODY;
        update(old -> old.withAdmission(new Admission(old.admission().authenticated(), encrypted)));
    }

    /** Adds to the rights of a user, a group, or {@code Everyone}. It is in force on open connections too. */
    public void setPermissions(String user, MessageQueueAccessRights rights) {
        setPermissions(new MessageQueueAccessControlEntry(user, rights));
    }

    public void setPermissions(String user, MessageQueueAccessRights rights, AccessControlEntryType entryType) {
        setPermissions(new MessageQueueAccessControlEntry(user, rights, entryType));
    }

    public void setPermissions(MessageQueueAccessControlEntry entry) {
        setPermissions(List.of(required(entry, "entry")));
    }

    /** Applies the entries in turn. If the queue manager refuses one, those before it stay in force. */
    public void setPermissions(List<MessageQueueAccessControlEntry> entries) {
        changeRights((security, target) -> required(entries, "list of entries").stream()
                .map(entry -> required(entry, "entry").on(target))
                .toList()
                .forEach(change -> security.changeRights(change.how(), change.account(), change.rights(), target)));
    }

    /** Removes the queue's own entries, which leaves it to its owner, administrators, and the patterns that cover it. */
    public void resetPermissions() {
        changeRights(SecurityAdmin::resetRights);
    }

    /** By format name, because a {@code *} in a path would read as a pattern. */
    private void changeRights(BiConsumer<SecurityAdmin, String> change) {
        Home home = handle.home();
        home.link().call(home.link().take(null), lane -> {
            change.accept(
                    lane.client.security(),
                    lane.client.admin().describe(home.name()).formatName());
            return true;
        });
    }

    private QueueProperties properties() {
        return status().properties();
    }

    private QueueStatus status() {
        return handle.home().describe();
    }

    private Optional<PublicQueue> listed() {
        return handle.home().listedAt(handle.link);
    }

    private void update(UnaryOperator<QueueProperties> change) {
        Home home = handle.home();
        home.link().admin(admin -> {
            admin.update(home.name(), UnaryOperator.identity(), change);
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
