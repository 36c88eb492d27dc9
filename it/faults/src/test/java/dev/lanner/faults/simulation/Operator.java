package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Changes settings, pauses, purges and deletes queues, takes the machine offline, and moves messages in bulk. */
final class Operator extends Actor {
    private final String name;
    private final Desk desk;

    Operator(Program program, Line line) {
        super(program, line);
        name = world.newName();
        desk = new Desk(program, line, AcknowledgeMode.BATCH);
    }

    @Override
    void step() {
        switch (timeline.below(12)) {
            case 0 -> change(new QueueOperation.PauseQueue(World.JOURNALED, timeline.oneIn(4)));
            case 1 -> change(new ManagerOperation.ChangePeers(new PeerChange.SetOnline(!timeline.oneIn(6))));
            case 2 -> change(new QueueOperation.PurgeQueue(timeline.anyOf(List.of(World.SCRATCH, World.JOURNALED))));
            case 3 ->
                change(new QueueOperation.PurgeQueue("outgoing:" + world.anyMachine().name + "/" + World.SCRATCH));
            case 4 -> change(new QueueOperation.DeleteQueue(World.SCRATCH));
            case 5, 6 ->
                change(new QueueOperation.CreateQueue(
                        World.SCRATCH,
                        QueueSettings.DEFAULT,
                        QueueProperties.DEFAULT.withQuotaBytes(
                                timeline.oneIn(3) ? 20_000 : QueueProperties.UNLIMITED)));
            case 7 -> relabel();
            default -> workInBulk(World.JOURNALED + timeline.anyOf(List.of("", ";aside", ";poison")));
        }
    }

    private void change(Operation operation) {
        desk.call(Call.Kind.CHANGE, operation, call -> rest());
    }

    private void rest() {
        program.later(timeline.spread(100), this::again);
    }

    /** The revision counts the changes, so it shows one that was confirmed and lost. */
    private void relabel() {
        long confirmed = world.confirmedRevisions.getOrDefault(line.machine.name, 0L);
        desk.call(Call.Kind.QUESTION, new QueueOperation.DescribeQueue(World.ARCHIVE), described -> {
            if (described.failure() != null) {
                rest();
                return;
            }
            QueueStatus now = described.answer(Response.Queues.class).queues().get(0);
            Violation.unless(now.revision() >= confirmed, "A confirmed change of settings was lost");
            desk.call(
                    Call.Kind.CHANGE,
                    new QueueOperation.SetQueue(
                            World.ARCHIVE,
                            now.revision(),
                            now.settings(),
                            now.properties().withLabel(name)),
                    set -> {
                        if (set.failure() == null && set.value() == 1) {
                            world.confirmedRevisions.merge(line.machine.name, now.revision() + 1, Math::max);
                        }
                        rest();
                    });
        });
    }

    private void workInBulk(String queue) {
        desk.call(
                Call.Kind.QUESTION,
                new MessageOperation.Browse(queue, "", 0, MessageOperation.Way.INVENTORY, 0, false),
                listed -> {
                    if (listed.failure() != null || !line.state.isUp()) {
                        rest();
                        return;
                    }
                    Map<Long, Letter> letters = new TreeMap<>();
                    listed.answer(Response.Page.class).messages().stream()
                            .limit(8)
                            .forEach(message ->
                                    letters.put(message.ref().lookupId(), model.sightedIn(place(), message)));
                    var seize = new MessageOperation.Seize(
                            queue,
                            List.copyOf(letters.keySet()),
                            timeline.anyOf(List.of(MessageOperation.Seize.Purpose.values())),
                            World.JOURNALED + (queue.contains(";") ? "" : ";aside"));
                    desk.await(desk.session.seize(seize), seized -> finishBulk(seize, seized, letters));
                });
    }

    private void finishBulk(MessageOperation.Seize seize, Call seized, Map<Long, Letter> letters) {
        Unit unit = model.newUnit(line.machine);
        if (seized.failure() != null || !line.state.isUp() || whim(5)) {
            desk.rollBack(unit, this::rest);
            return;
        }
        if (seize.purpose() == MessageOperation.Seize.Purpose.PASS_ON) {
            for (long key : seized.answer(Response.Seized.class).lookupIds()) {
                letters.get(key).takings.add(new Letter.Taking(place(), Letter.Fate.PASSED_ON, unit));
                desk.send(model.newLetter(unit, line.machine, world.anyDestination(), name, false), true);
            }
        }
        desk.commit(unit, true, this::rest);
    }

    private String place() {
        return World.JOURNALED + "@" + line.machine.name;
    }
}
