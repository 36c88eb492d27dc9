package dev.lanner.manager.engine.queue;

import static dev.lanner.core.wire.QueueProperties.UNLIMITED;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.store.Contents;

/** The limits on bytes that users set. They refuse sends, and never drop a message, a receipt or a copy. */
public final class Quotas {
    private final Item item;
    private long machineQuota = UNLIMITED;
    private long machineBytes;

    Quotas(Recorder recorder, Contents contents) {
        item = new Item(recorder, Item.Kind.MACHINE, out -> out.number(machineQuota));
        for (Item.Saved saved : Item.Kind.MACHINE.in(contents)) {
            item.succeed(saved);
            machineQuota = saved.fields().number();
        }
    }

    public long machineQuota() {
        return machineQuota;
    }

    public long machineBytes() {
        return machineBytes;
    }

    public void setMachineQuota(long bytes) {
        if (bytes < 0) {
            throw new LannerException(ErrorCode.INVALID_PROPERTY, "A quota cannot be negative, but was " + bytes + ".");
        }
        machineQuota = bytes;
        item.save();
    }

    /** Whether a send to this queue could be refused for its size. */
    public boolean limit(Queue queue) {
        QueueProperties properties = queue.properties();
        return machineQuota != UNLIMITED
                || properties.quotaBytes() != UNLIMITED
                || (properties.journal() && properties.journalQuotaBytes() != UNLIMITED);
    }

    /** A change that adds nothing is always allowed. */
    public void checkMachine(long growth) {
        if (growth > 0 && growth > machineQuota - machineBytes) {
            throw exceeded("The queue manager", machineBytes, machineQuota, growth, "lanner machine --quota");
        }
    }

    /** What is taken out in the same step makes room in the queue, but not in its journal. */
    public void checkQueue(Queue queue, long sent, long taken) {
        QueueProperties properties = queue.properties();
        long growth = sent - taken;
        if (growth > 0
                && properties.quotaBytes() != UNLIMITED
                && growth > properties.quotaBytes() - queue.family().bytes()) {
            String what = "Queue '" + queue.name() + "'";
            throw exceeded(what, queue.family().bytes(), properties.quotaBytes(), growth, "lanner queue set --quota");
        }
        if (properties.journal() && properties.journalQuotaBytes() != UNLIMITED) {
            Queue journal = queue.family().child(queue.name().journal().suffix());
            long used = journal == null ? 0 : journal.totals().bytes();
            if (sent > properties.journalQuotaBytes() - used) {
                String what = "Journal '" + queue.name().journal() + "'";
                throw exceeded(what, used, properties.journalQuotaBytes(), sent, "lanner queue set --journal-quota");
            }
        }
    }

    /** Throws if not even an empty queue would have room, so that nobody waits for it. A quota of 0 only closes a queue. */
    public void checkCouldEverTake(Queue queue, long bytes) {
        QueueProperties properties = queue.properties();
        long quota = Math.min(
                Math.min(machineQuota, properties.quotaBytes()),
                properties.journal() ? properties.journalQuotaBytes() : UNLIMITED);
        if (quota > 0 && bytes > quota) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "A message or transaction of %d bytes is larger than a whole quota of '%s', which is %d. Split it, or raise the quota."
                            .formatted(bytes, queue.name(), quota));
        }
    }

    void count(long bytes) {
        machineBytes += bytes;
    }

    private static LannerException exceeded(String what, long used, long quota, long growth, String command) {
        return new LannerException(
                ErrorCode.QUOTA_EXCEEDED,
                "%s holds %d of %d allowed bytes, so %d more were not stored. Receive or purge messages, or raise the quota (%s)."
                        .formatted(what, used, quota, growth, command));
    }
}
