package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A transaction manager that presumes abort. It receives on one queue manager and sends on another in one transaction, and
 * recovers branches from its log, which outlives its process.
 */
final class Coordinator extends Actor {
    private final String name;
    private final Line second;
    private final List<Desk> desks = new ArrayList<>();
    private Subscription subscription;
    private Unit unit;
    private List<Desk> enlisted;

    Coordinator(Program program, Line line, Line second) {
        super(program, line);
        this.second = second;
        name = world.newName();
    }

    /** Decides a prepared branch by the log. */
    static Operation recovery(World world, BranchId branch) {
        int number = ByteBuffer.wrap(branch.getGlobalTransactionId()).getInt();
        Unit unit = world.model.units.get(number);
        boolean logged = unit.state() == Unit.State.DONE;
        if (!logged) {
            unit.fail();
        }
        return new BranchOperation.StepBranch(logged ? BranchStep.COMMIT : BranchStep.ROLLBACK, branch, 0);
    }

    @Override
    void step() {
        if (desks.isEmpty()) {
            Stream.of(line, second).forEach(each -> desks.add(new Desk(program, each, AcknowledgeMode.AUTOMATIC)));
            subscription = null;
        }
        Desk any = timeline.anyOf(desks);
        if (timeline.oneIn(4)) {
            any.call(Call.Kind.QUESTION, new BranchOperation.ListBranches(0, false), listed -> recover(any, listed));
        } else {
            unit = model.newUnit(line.machine);
            enlisted = timeline.oneIn(4) ? desks.subList(0, 1) : desks;
            onEach(0, BranchStep.START, this::work);
        }
    }

    private void recover(Desk desk, Call listed) {
        List<BranchStatus> branches = listed.failure() == null
                ? listed.answer(Response.Branches.class).branches()
                : List.of();
        if (branches.isEmpty()) {
            again();
        } else {
            desk.call(
                    Call.Kind.BRANCH_STEP,
                    recovery(world, timeline.anyOf(branches).id()),
                    decided -> again());
        }
    }

    private void work() {
        Desk desk = desks.get(0);
        if (subscription == null && line.state.isUp()) {
            subscription = desk.session.subscribe(QueueName.parse(World.JOURNALED), "", Access.SHARED, null);
        }
        if (subscription == null || wasCut()) {
            giveUp();
            return;
        }
        desk.receive(subscription, timeline.spread(20), lease -> {
            if (lease != null) {
                String place = World.JOURNALED + "@" + line.machine.name;
                model.handedOver(place, lease.message(), line)
                        .takings
                        .add(new Letter.Taking(place, Letter.Fate.CONSUMED, unit));
                subscription.finish(lease);
            }
            if (wasCut()) {
                giveUp();
            } else {
                enlisted.forEach(each -> sendInTransaction(each, unit, name + unit.key() + each.line.machine.name));
                onEach(0, BranchStep.END, this::complete);
            }
        });
    }

    private void complete() {
        if (enlisted.size() == 1) {
            unit.ask();
            take(desks.get(0), BranchStep.COMMIT_ONE_PHASE, call -> {
                unit.settle(call.failure());
                again();
            });
        } else {
            onEach(0, BranchStep.PREPARE, () -> program.later(timeline.spread(50), this::decide));
        }
    }

    private void decide() {
        if (whim(6) || unit.state() == Unit.State.FAILED) {
            onEach(0, BranchStep.ROLLBACK, this::again);
        } else {
            unit.twoPhase = true;
            unit.ask();
            unit.succeed(); // The log record.
            onEach(0, BranchStep.COMMIT, this::again);
        }
    }

    private void onEach(int index, BranchStep step, Runnable next) {
        if (index == enlisted.size()) {
            next.run();
            return;
        }
        Desk desk = enlisted.get(index);
        take(desk, step, call -> {
            if (call.failure() != null || (step == BranchStep.START && !desk.line.state.isUp())) {
                giveUp();
                return;
            }
            if (step == BranchStep.START) {
                desk.session.enter(branchOn(desk));
            }
            onEach(index + 1, step, next);
        });
    }

    private void take(Desk desk, BranchStep step, Consumer<Call> next) {
        desk.whenUp(() -> {
            if (desk.session.enlistment().wasCutFrom(branchOn(desk))) {
                giveUp();
                return;
            }
            Call.Kind kind = step == BranchStep.COMMIT_ONE_PHASE ? Call.Kind.COMMIT : Call.Kind.BRANCH_STEP;
            Call call = desk.session.step(kind, new BranchOperation.StepBranch(step, branchOn(desk), 5), false);
            if (step == BranchStep.END) {
                desk.session.enlistment().leave(branchOn(desk), false);
            }
            desk.await(call, next);
        });
    }

    private boolean wasCut() {
        return enlisted.stream().anyMatch(desk -> desk.session.enlistment().wasCutFrom(branchOn(desk)));
    }

    /** Leaves the branches to their timeout or to recovery, as a pool does that throws a failed connection away. */
    private void giveUp() {
        desks.forEach(desk -> desk.session.close());
        desks.clear();
        again();
    }

    private BranchId branchOn(Desk desk) {
        return BranchId.parse("1:%08x:%02x".formatted(unit.number, desks.indexOf(desk) + 1));
    }
}
