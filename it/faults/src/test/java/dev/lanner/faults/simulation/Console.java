package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.List;

/** An administrator's connection to one machine, for before and after the storm. Its calls run the timeline. */
final class Console {
    final Machine machine;

    private final World world;
    private final Program program;
    private final Desk desk;

    Console(World world, Machine machine) {
        this.world = world;
        this.machine = machine;
        program = new Program(world);
        desk = new Desk(program, program.connect(machine, World.login("app")), AcknowledgeMode.AUTOMATIC);
    }

    void close() {
        program.die(false);
    }

    /** Asks again until it has an answer, because a fault from the storm may still show. */
    Call call(Operation operation) {
        for (int tries = 0; ; tries++) {
            Call call = attempt(operation);
            LannerException failure = call.failure();
            if (failure == null) {
                return call;
            }
            Violation.unless(
                    tries < 5
                            && List.of(ErrorCode.UNAVAILABLE, ErrorCode.OUTCOME_UNKNOWN)
                                    .contains(failure.code()),
                    "%s failed: %s",
                    operation,
                    failure);
        }
    }

    Call attempt(Operation operation) {
        List<Call> settled = new ArrayList<>();
        program.now(() -> desk.call(
                operation instanceof Operation.Change ? Call.Kind.CHANGE : Call.Kind.QUESTION,
                operation,
                settled::add));
        Violation.unless(
                world.timeline.runUntil(() -> !settled.isEmpty(), 2 * World.PATIENCE_MILLIS),
                "No answer to %s",
                operation);
        return settled.get(0);
    }

    QueueStatus status(String queue) {
        return call(new QueueOperation.DescribeQueue(queue))
                .answer(Response.Queues.class)
                .queues()
                .get(0);
    }

    List<QueueStatus> queues() {
        return call(new QueueOperation.ListQueues(""))
                .answer(Response.Queues.class)
                .queues();
    }

    List<BranchStatus> branches() {
        return call(new BranchOperation.ListBranches(0, false))
                .answer(Response.Branches.class)
                .branches();
    }

    List<QueuedMessage> browse(String queue, MessageOperation.Way way) {
        List<QueuedMessage> all = new ArrayList<>();
        while (true) {
            long after = all.isEmpty() ? 0 : all.get(all.size() - 1).ref().lookupId();
            if (!all.addAll(call(new MessageOperation.Browse(queue, "", after, way, 0, true))
                    .answer(Response.Page.class)
                    .messages())) {
                return all;
            }
        }
    }
}
