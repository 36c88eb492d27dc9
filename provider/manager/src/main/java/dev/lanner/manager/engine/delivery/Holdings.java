package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.manager.engine.base.Room;
import dev.lanner.manager.engine.queue.Fates;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages that a session's application, or an XA branch, has received and has yet to commit or roll back. */
public final class Holdings {
    /** The most that a session may hold, and that a transaction may send and receive in all. */
    public static final int MESSAGES_MAX = 100_000;

    /** A longer deque is not used again, or every session would keep the array of its largest transaction. */
    private static final int KEPT_ROOM_FOR = 128;

    private final Fates fates;
    private Deque<Lease> handed = new ArrayDeque<>(0);
    private @Nullable Holdings branch;
    private int messagesMax = MESSAGES_MAX;
    private long bytes;
    private int leases;
    private long round;
    private @Nullable Lease onTrial;

    public Holdings(Fates fates) {
        this.fates = fates;
    }

    /** While a session works in an XA branch, what the branch has received counts too, against the branch's limit. */
    public void shareLimitWith(@Nullable Holdings received, int limit) {
        branch = received;
        messagesMax = limit;
    }

    public int size() {
        return handed.size();
    }

    public long bytes() {
        return bytes;
    }

    public Stream<Lease> leases() {
        return handed.stream();
    }

    public void failAll() {
        settleAll(this::fail);
    }

    private void fail(Lease lease) {
        if (lease.isUnseen()) {
            fates.returned(lease.queue(), lease.message());
        } else {
            fates.failed(lease.queue(), lease.message());
        }
    }

    public void addSeized(Queue queue, Message message, long now) {
        add(new Lease(queue, message, 0, now));
    }

    /** Changes with each commit or rollback. */
    public long round() {
        return round;
    }

    public void orphanAll(boolean mayHaveCrashed) {
        settleAll(lease -> orphan(lease, mayHaveCrashed));
    }

    /** Takes the other's messages, but charges those delivered by this time an attempt and puts them back. */
    public void takeOver(Holdings other, long failThrough) {
        other.bytes = 0;
        while (!other.handed.isEmpty()) {
            Lease lease = other.handed.removeFirst();
            if (lease.deliveredAt() <= failThrough) {
                fail(lease);
            } else {
                handed.add(lease);
                bytes += lease.message().bytes();
            }
        }
    }

    /** Takes all of these from the other, or none if it lacks one. */
    public boolean adopt(Holdings other, Set<MessageRef> messages, boolean unseen) {
        Predicate<Lease> wanted = lease -> messages.contains(
                new MessageRef(lease.queue().id(), lease.message().key()));
        List<Lease> found = other.handed.stream().filter(wanted).toList();
        if (found.size() < messages.size()) {
            return false;
        }
        other.handed.removeIf(wanted);
        for (Lease lease : found) {
            other.endTrial(lease);
            other.bytes -= lease.message().bytes();
            add(unseen ? new Lease(lease.queue(), lease.message(), 0, lease.deliveredAt()) : lease);
        }
        return true;
    }

    /** The lease on this message, or null. Recent ones are found first. */
    public @Nullable Lease find(MessageRef ref) {
        return Lease.findLast(handed, ref);
    }

    /** Lets go of a message, if it is here, without deciding its fate. */
    public void drop(Lease lease) {
        settled(lease);
        if (handed.removeLastOccurrence(lease)) {
            bytes -= lease.message().bytes();
        }
    }

    void add(Lease lease) {
        handed.add(lease);
        bytes += lease.message().bytes();
        lease.queue().lighten(lease.message());
    }

    void leased() {
        leases++;
    }

    /** The application is about to see this redelivery, so it has survived any earlier one. */
    void beginTrial(Lease lease) {
        if (onTrial != null) {
            endTrial(onTrial);
        }
        if (lease.message().isSuspect()) {
            onTrial = lease;
            lease.queue().setOnTrial(lease.message(), true);
        }
    }

    /** Clears this delivery of blame, if it is the one on trial. */
    void endTrial(Lease lease) {
        if (lease.equals(onTrial)) {
            onTrial = null;
            if (lease.message().isOnTrial()) { // An XA branch may have settled it.
                lease.queue().setOnTrial(lease.message(), false);
            }
        }
    }

    /** This delivery is settled, so the message may soon be someone else's. */
    void settled(Lease lease) {
        if (lease.equals(onTrial)) {
            onTrial = null;
        }
    }

    void leaseEnded() {
        leases--;
    }

    /** With those that are on their way, or read ahead. */
    int count() {
        return handed.size() + leases + (branch == null ? 0 : branch.size());
    }

    boolean isAtLimit() {
        return count() >= messagesMax;
    }

    boolean isFull(Room room) {
        return isAtLimit() || !room.isLeftBeside(count());
    }

    LannerException tooMany(Room room) {
        String outcome =
                ("The session holds %d messages that are not committed or acknowledged, so its consumer was closed."
                                + " Nothing is lost: commit or acknowledge them, and create the consumer again")
                        .formatted(count());
        return !isAtLimit()
                ? room.full(ErrorCode.TRANSACTION_TOO_LARGE, outcome)
                : new LannerException(ErrorCode.TRANSACTION_TOO_LARGE, outcome + ". The limit is " + messagesMax + ".");
    }

    /** Only the message on trial is blamed for a crash. That spares its neighbours. */
    void orphan(Lease lease, boolean mayHaveCrashed) {
        if (lease.isUnseen()) {
            fates.returned(lease.queue(), lease.message());
        } else if (mayHaveCrashed && lease.message().isOnTrial()) {
            fates.failed(lease.queue(), lease.message());
        } else {
            fates.orphaned(lease.queue(), lease.message());
        }
    }

    /** Lets go of every message, for the action to decide its fate. */
    public void settleAll(java.util.function.Consumer<Lease> fate) {
        boolean large = handed.size() > KEPT_ROOM_FOR;
        while (!handed.isEmpty()) {
            Lease lease = handed.removeFirst();
            settled(lease);
            fate.accept(lease);
        }
        if (large) {
            handed = new ArrayDeque<>(0);
        }
        bytes = 0;
        round++;
    }
}
