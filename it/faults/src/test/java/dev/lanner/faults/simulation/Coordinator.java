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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A transaction manager that presumes abort. It receives on one queue manager and sends on another in one transaction, and
 * recovers branches from its log, which outlives its process.
 */
final class Coordinator extends Actor {
    private final String name;
    /** The first two get a branch each. The third is on the first one's machine, and may join its branch. */
    private final List<Line> lines;

    private final List<Desk> desks = new ArrayList<>();
    private final Set<BranchId> committed = new HashSet<>();
    private Subscription subscription;
    private Unit unit;
    private List<Desk> enlisted;

    Coordinator(Program program, List<Line> lines) {
        super(program, lines.get(0));
        this.lines = lines;
        name = world.newName();
    }

    /** Decides a prepared branch by the log, as the coordinator or as an operator who has read it. */
    static Operation recovery(World world, BranchStatus status) {
        BranchId branch = status.id();
        int number = ByteBuffer.wrap(branch.getGlobalTransactionId()).getInt();
        Unit unit = world.model.units.get(number);
        boolean logged = unit.state() == Unit.State.DONE;
        if (!logged) {
            unit.fail();
        }
        BranchStep step;
        if (status.state() != BranchStatus.State.PREPARED) {
            Violation.unless(
                    logged == (status.state() == BranchStatus.State.FORCED_COMMIT),
                    "%s was forced the other way",
                    status);
            world.tally.count("branch forced");
            step = BranchStep.FORGET;
        } else if (world.timeline.oneIn(3)) {
            step = logged ? BranchStep.FORCE_COMMIT : BranchStep.FORCE_ROLLBACK;
        } else {
            step = logged ? BranchStep.COMMIT : BranchStep.ROLLBACK;
        }
        return new BranchOperation.StepBranch(step, branch, 0);
    }

    @Override
    void step() {
        if (desks.isEmpty()) {
            lines.forEach(each -> desks.add(new Desk(program, each, AcknowledgeMode.AUTOMATIC)));
            subscription = null;
        }
        Desk any = timeline.anyOf(desks);
        if (timeline.oneIn(4)) {
            any.call(Call.Kind.QUESTION, new BranchOperation.ListBranches(0, false), listed -> recover(any, listed));
        } else {
            unit = model.newUnit(line.machine);
            enlisted = desks.subList(0, timeline.oneIn(4) ? 1 : 2);
            onEach(0, BranchStep.START, this::work);
        }
    }

    private void recover(Desk desk, Call listed) {
        List<BranchStatus> branches = listed.failure() == null
                ? listed.answer(Response.Branches.class).branches()
                : List.of();
        branches.forEach(branch -> Violation.unless(
                !committed.contains(branch.id()), "%s is in doubt after its commit was confirmed", branch));
        if (branches.isEmpty()) {
            again();
        } else {
            desk.call(Call.Kind.BRANCH_STEP, recovery(world, timeline.anyOf(branches)), decided -> again());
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
                switch (timeline.below(8)) {
                    case 0 -> suspend();
                    case 1 -> join();
                    case 2 -> onEach(0, BranchStep.FAIL, () -> onEach(0, BranchStep.ROLLBACK, this::again));
                    default -> end();
                }
            }
        });
    }

    /** What is sent meanwhile is no part of the transaction. */
    private void suspend() {
        Desk desk = desks.get(0);
        on(
                desk,
                BranchStep.SUSPEND,
                () -> desk.whenUp(() -> {
                    Unit alone = model.newUnit(line.machine);
                    alone.ask();
                    desk.await(
                            desk.send(model.newLetter(alone, line.machine, World.ARCHIVE, name, true), false), sent -> {
                                alone.settle(sent.failure());
                                on(desk, BranchStep.RESUME, this::end);
                            });
                }));
    }

    private void join() {
        Desk joiner = desks.get(2);
        on(joiner, BranchStep.JOIN, () -> {
            world.tally.count("branch joined");
            sendInTransaction(joiner, unit, name + unit.key() + " joined");
            on(joiner, BranchStep.END, this::end);
        });
    }

    private void end() {
        onEach(0, BranchStep.END, this::complete);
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
        on(enlisted.get(index), step, () -> onEach(index + 1, step, next));
    }

    private void on(Desk desk, BranchStep step, Runnable next) {
        take(desk, step, call -> {
            if (call.failure() != null || (step.enters() && !desk.line.state.isUp())) {
                giveUp();
                return;
            }
            if (step.enters()) {
                desk.session.enter(branchOn(desk));
            } else if (step == BranchStep.COMMIT) {
                committed.add(branchOn(desk));
            }
            next.run();
        });
    }

    private void take(Desk desk, BranchStep step, Consumer<Call> next) {
        desk.whenUp(() -> {
            if (desk.session.enlistment().wasCutFrom(branchOn(desk))) {
                giveUp();
                return;
            }
            Call.Kind kind = switch (step) {
                case COMMIT_ONE_PHASE -> Call.Kind.COMMIT;
                case COMMIT -> Call.Kind.CHANGE;
                default -> Call.Kind.BRANCH_STEP;
            };
            Call call = desk.session.step(kind, new BranchOperation.StepBranch(step, branchOn(desk), 5), false);
            if (step == BranchStep.SUSPEND) {
                desk.session.enlistment().suspend(branchOn(desk));
            } else if (step.leaves()) {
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
        return BranchId.parse("1:%08x:%02x".formatted(unit.number, desks.indexOf(desk) % 2 + 1));
    }
}
