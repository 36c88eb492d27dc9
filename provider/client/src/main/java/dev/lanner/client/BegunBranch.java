package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Enlistment;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Operation;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An XA branch that a session in this JVM has started, and whose early steps may still be on their way. Any resource
 * may take the next step, so all of them look here first. An entry goes when its branch ends or its session closes.
 */
final class BegunBranch {
    private static final Map<Key, BegunBranch> ALL = new ConcurrentHashMap<>();

    private record Key(UUID manager, BranchId id) {}

    private final Key key;
    private final Caller owner;
    private final long link;
    private final long deadlineNanos;
    private volatile boolean plain = true;
    private volatile boolean deciding;

    /** Guarded by the owner's lock, like {@link #start}. */
    private boolean unawaited;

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

    /** Whether the queue manager is sure to take a join or an end by this caller, in order. Needs the caller's lock. */
    boolean needsNoAnswerFor(Caller caller) {
        return plain
                && caller.exchange == owner.exchange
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
        plain = false;
        return owner.exchange.get(() -> {
            if (caller.exchange != owner.exchange && unawaited && owner.connection.isOnLink(link)) {
                owner.settle(owner.session.submit(Call.Kind.ON_THIS_LINK, new Operation.Sync()), owner.deadline());
                unawaited = false;
            }
            started = start == null || (start.isSettled() && start.failure() == null);
            if (deciding) {
                return null;
            }
            return owner.connection.isOnLink(link) ? refusalOfStart() : Enlistment.wasCut(key.id());
        });
    }

    /** As of the last {@link #catchUpFor}. If not, the id may be that of someone else's branch. */
    boolean isKnownToHaveStarted() {
        return started;
    }

    /** A prepare or a commit is about to leave, after which only the queue manager knows the outcome. */
    void startDeciding() {
        deciding = true;
    }

    private @Nullable LannerException refusalOfStart() {
        LannerException refusal = start == null ? null : start.failure();
        return refusal == null
                ? null
                : new LannerException(ErrorCode.ROLLED_BACK, "The work was rolled back. " + refusal.getMessage());
    }
}
