package dev.lanner.manager.engine.transaction;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The branches that are on disk. After a start, their messages are loaded before any client is served. */
public final class PreparedBranches {
    private static final int LIST_PAGE = 1000;
    private static final int LOAD_PAGE = 4096;

    private final Queues queues;
    private final World world;
    private final Map<BranchId, PreparedBranch> byId = new HashMap<>();
    private final NavigableMap<Long, PreparedBranch> byNumber = new TreeMap<>();
    private final List<Runnable> waitingForLoad = new ArrayList<>();
    private boolean loading;

    public PreparedBranches(Contents contents, Queues queues, World world) {
        this.queues = queues;
        this.world = world;
        Item.Kind.BRANCH.in(contents).forEach(saved -> add(PreparedBranch.restore(saved, queues, world)));
        loading = contents.shelves().containsKey(InDoubt.SHELF);
        if (loading) {
            loadAfter(0);
        }
    }

    public boolean isLoading() {
        return loading;
    }

    public void whenLoaded(Runnable action) {
        waitingForLoad.add(action);
    }

    /** A page of those whose number is above this one, and that the link may finish. */
    public List<BranchStatus> after(long number, Permit permit) {
        return byNumber.tailMap(number, false).values().stream()
                .filter(branch -> permit.mayUseBranchOf(branch.owner, true))
                .limit(LIST_PAGE)
                .map(branch -> branch.status(world.now()))
                .toList();
    }

    public InDoubt messagesOf(BranchId id) {
        PreparedBranch branch = find(id);
        if (branch == null) {
            throw new LannerException(ErrorCode.BRANCH_NOT_FOUND, "Branch %s is not in doubt.".formatted(id));
        }
        return branch.messages;
    }

    @Nullable
    PreparedBranch find(BranchId id) {
        return byId.get(id);
    }

    int size() {
        return byId.size();
    }

    void add(PreparedBranch branch) {
        world.room().take(Cost.BRANCH, 1);
        byId.put(branch.id, branch);
        byNumber.put(branch.messages.number(), branch);
    }

    void remove(PreparedBranch branch) {
        world.room().take(Cost.BRANCH, -1);
        branch.delete();
        byId.remove(branch.id);
        byNumber.remove(branch.messages.number());
    }

    private void loadAfter(long key) {
        world.recorder().read(new Query.Entries(InDoubt.SHELF, key, LOAD_PAGE), entries -> {
            entries.forEach(this::load);
            if (entries.isEmpty()) {
                loading = false;
                waitingForLoad.forEach(Runnable::run);
                waitingForLoad.clear();
            } else {
                loadAfter(entries.get(entries.size() - 1).key());
            }
        });
    }

    /** A rollback may span records. An entry that no branch in doubt claims is what a crash left of one. */
    private void load(Entry entry) {
        long number = InDoubt.numberOf(entry);
        PreparedBranch branch = byNumber.get(number);
        if (branch != null && branch.state() == BranchStatus.State.PREPARED) {
            branch.messages.restore(entry);
        } else {
            var leftOver = new InDoubt(number, queues, world);
            leftOver.restore(entry);
            leftOver.rollBack(() -> {});
        }
    }
}
