package dev.lanner.manager.engine.transaction;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStatus.State;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.Queues;

/** An XA branch that is on disk: in doubt, or decided by an operator and not yet forgotten. */
final class PreparedBranch {
    final BranchId id;
    final String owner;
    final InDoubt messages;

    private final long preparedAt;
    private final int sends;
    private final int receives;
    private final Item item;
    private State state = State.PREPARED;
    private boolean restored;

    // The item calls this branch only later.
    @SuppressWarnings("NullAway")
    private PreparedBranch(
            BranchId id, String owner, InDoubt messages, long preparedAt, int sends, int receives, World world) {
        this.id = id;
        this.owner = owner;
        this.messages = messages;
        this.preparedAt = preparedAt;
        this.sends = sends;
        this.receives = receives;
        item = new Item(world.recorder(), Item.Kind.BRANCH, this::write);
    }

    static PreparedBranch prepare(Branch branch, Queues queues, World world) {
        Transaction work = branch.work;
        var messages = new InDoubt(world.counters().nextSequence(), queues, world);
        var prepared = new PreparedBranch(
                branch.id,
                branch.owner,
                messages,
                world.now(),
                work.copies(),
                work.received().size(),
                world);
        world.recorder().closeIfLarge();
        prepared.item.save();
        work.prepare(messages);
        return prepared;
    }

    static PreparedBranch restore(Item.Saved saved, Queues queues, World world) {
        StoredBranch stored = StoredBranch.read(saved.fields());
        var branch = new PreparedBranch(
                stored.id(),
                stored.owner(),
                new InDoubt(stored.number(), queues, world),
                stored.preparedAt(),
                stored.sends(),
                stored.receives(),
                world);
        branch.state = stored.state();
        branch.restored = stored.restored();
        branch.item.succeed(saved);
        return branch;
    }

    private void write(Encoder out) {
        new StoredBranch(id, owner, messages.number(), preparedAt, sends, receives, state, restored).write(out);
    }

    State state() {
        return state;
    }

    /** Whether it was prepared in the store of which this one is a copy. */
    boolean isRestored() {
        return restored;
    }

    BranchStatus status(long now) {
        return new BranchStatus(id, messages.number(), state, Math.max(0, now - preparedAt), sends, receives, restored);
    }

    /** Records an operator's decision, which must be carried out next. */
    void force(State decision) {
        state = decision;
        item.save();
    }

    void delete() {
        item.delete();
    }
}
