package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.wire.PublicQueue;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What to search public queues for. A queue must meet every condition that is set.
 *
 * <pre>{@code
 * var criteria = new MessageQueueCriteria();
 * criteria.setLabel("Orders");
 * criteria.setCreatedAfter(Instant.now().minus(Duration.ofDays(1)));
 * List<MessageQueue> found = MessageQueue.getPublicQueues(criteria);
 * }</pre>
 */
public final class MessageQueueCriteria {
    /** After one time, and up to another. Setting a bound past its partner pulls the partner along. */
    private static final class Span {
        @Nullable
        Instant after;

        @Nullable
        Instant before;

        void setAfter(Instant time) {
            after = required(time, "time");
            before = before != null && before.isBefore(time) ? time : before;
        }

        void setBefore(Instant time) {
            before = required(time, "time");
            after = after != null && after.isAfter(time) ? time : after;
        }
    }

    private Span created = new Span();
    private Span modified = new Span();
    private @Nullable String label;
    private @Nullable UUID category;
    private @Nullable String machineName;

    public @Nullable String getLabel() {
        return label;
    }

    /** The whole label, in any letter case and with no wildcards. */
    public void setLabel(String label) {
        this.label = required(label, "label");
    }

    public @Nullable UUID getCategory() {
        return category;
    }

    public void setCategory(UUID category) {
        this.category = required(category, "category");
    }

    public @Nullable String getMachineName() {
        return machineName;
    }

    public void setMachineName(String machineName) {
        this.machineName = required(machineName, "machine name");
    }

    public @Nullable Instant getCreatedAfter() {
        return created.after;
    }

    /** Strictly after. */
    public void setCreatedAfter(Instant time) {
        created.setAfter(time);
    }

    public @Nullable Instant getCreatedBefore() {
        return created.before;
    }

    /** At or before. */
    public void setCreatedBefore(Instant time) {
        created.setBefore(time);
    }

    public @Nullable Instant getModifiedAfter() {
        return modified.after;
    }

    public void setModifiedAfter(Instant time) {
        modified.setAfter(time);
    }

    public @Nullable Instant getModifiedBefore() {
        return modified.before;
    }

    public void setModifiedBefore(Instant time) {
        modified.setBefore(time);
    }

    public void clearAll() {
        created = new Span();
        modified = new Span();
        label = null;
        category = null;
        machineName = null;
    }

    boolean matches(PublicQueue queue) {
        return queue.has(label, category)
                && queue.wasCreatedBetween(created.after, created.before)
                && queue.wasModifiedBetween(modified.after, modified.before);
    }
}
