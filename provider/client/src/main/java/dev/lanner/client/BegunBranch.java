package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Enlistment;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.SessionOperation;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An XA branch that a session in this JVM has started, and whose early steps may still be on their way. Any resource
 * may take the next step, so all of them look here first. An entry goes when its branch ends, or when its session
 * closes with all its steps answered.
 */
final class BegunBranch {
    private static final Map<Key, BegunBranch> ALL = new ConcurrentHashMap<>();

    /** Far longer than a queue manager takes to notice a lost link. */
    private static final long ORPHAN_NANOS = TimeUnit.MINUTES.toNanos(10);

    private record Key(UUID manager, BranchId id) {}

    private final Key key;
    private final Caller owner;
    private final long link;
    private final long deadlineNanos;
    private volatile boolean plain = true;
    private volatile boolean deciding;
    private volatile @Nullable Long orphanedAt;

    /** Guarded by the owner's lock, like {@link #silent} and {@link #start}. */
    private boolean unawaited;

    private boolean silent;
    private @Nullable Call start;

    private volatile boolean started;

    private BegunBranch(Key key, Caller owner, long deadlineNanos) {
        this.key = key;
        this.owner = owner;
        this.link = owner.connection.links();
        this.deadlineNanos = deadlineNanos;
    }

    /** Null if the id is taken. Needs the owner's lock. */
    static @Nullable BegunBranch add(BranchId id, Caller owner, long deadlineNanos) {
        var branch = new BegunBranch(new Key(owner.connection.manager(), id), owner, deadlineNanos);
        return ALL.putIfAbsent(branch.key, branch) == null ? branch : null;
    }

    static @Nullable BegunBranch find(UUID manager, BranchId id) {
        return ALL.get(new Key(manager, id));
    }

    boolean isListed() {
        return equals(ALL.get(key));
    }

    void remove() {
        ALL.remove(key, this);
    }

    boolean sharesLinkWith(Caller caller) {
        return caller.exchange == owner.exchange;
    }

    /** Whether the queue manager is sure to take a join or an end by this caller, in order. Needs the caller's lock. */
    boolean needsNoAnswerFor(Caller caller) {
        return plain
                && sharesLinkWith(caller)
                && caller.connection.isOnLink(link)
                && System.nanoTime() - deadlineNanos < 0;
    }

    void sentUnawaited(BranchStep step, Call call) {
        unawaited = true;
        if (step == BranchStep.START) {
            start = call;
        }
    }

    /**
     * Sees to it that the caller's next step cannot overtake those on their way. Needs no lock.
     *
     * @return why the branch is certain to have rolled back, or null
     */
    @Nullable
    LannerException catchUpFor(Caller caller) {
        return owner.exchange.get(() -> catchUp(!sharesLinkWith(caller), owner.deadline()));
    }

    /**
     * The owner is closing, so the next step comes over another link. A branch whose work may not all have arrived stays
     * listed, because the queue manager may not know that yet, and would commit the rest. Needs the owner's lock.
     */
    void outliveOwner(long deadline) {
        if (!isListed() || catchUp(true, deadline) == null) {
            remove();
            return;
        }
        long now = System.nanoTime();
        ALL.values().removeIf(other -> other.orphanedAt != null && now - other.orphanedAt > ORPHAN_NANOS);
        orphanedAt = now;
    }

    /** As of the last {@link #catchUpFor}. If not, the id may be that of someone else's branch. */
    boolean isKnownToHaveStarted() {
        return started;
    }

    /** A prepare or a commit is about to leave, after which only the queue manager knows the outcome. */
    void startDeciding() {
        deciding = true;
    }

    private @Nullable LannerException catchUp(boolean fromAnotherLink, long deadline) {
        plain = false;
        if (fromAnotherLink && unawaited && owner.connection.isOnLink(link)) {
            Call sync = owner.session.submit(Call.Kind.ON_THIS_LINK, new SessionOperation.Sync());
            if (owner.settle(sync, deadline) != null) {
                silent = true;
            }
            unawaited = false;
        }
        started = start == null || (start.isSettled() && start.failure() == null);
        if (deciding) {
            return null;
        }
        return !silent && owner.connection.isOnLink(link) ? refusalOfStart() : Enlistment.wasCut(key.id());
    }

    private @Nullable LannerException refusalOfStart() {
        LannerException refusal = start == null ? null : start.failure();
        return refusal == null
                ? null
                : new LannerException(ErrorCode.ROLLED_BACK, "The work was rolled back. " + refusal.getMessage());
    }
}
