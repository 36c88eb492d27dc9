package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import java.util.ArrayList;
import java.util.List;

/** Sends one message at a time, several without waiting, or a transaction. */
final class Producer extends Actor {
    private final String name;
    private final boolean transacted;
    private Desk desk;

    Producer(Program program, Line line) {
        super(program, line);
        name = world.newName();
        transacted = timeline.oneIn(2);
    }

    @Override
    void step() {
        if (desk == null) {
            desk = new Desk(program, line, transacted ? AcknowledgeMode.TRANSACTED : AcknowledgeMode.AUTOMATIC);
        }
        desk.whenUp(transacted ? this::sendTransaction : this::sendSingly);
    }

    private void sendTransaction() {
        Unit unit = model.newUnit(line.machine);
        sendInTransaction(desk, unit, name);
        program.later(timeline.spread(5), () -> {
            if (whim(10)) {
                desk.rollBack(unit, this::again);
            } else {
                desk.commit(unit, false, this::finish);
            }
        });
    }

    private void sendSingly() {
        List<Call> calls = new ArrayList<>();
        for (int n = timeline.spread(6); n >= 0; n--) {
            Unit unit = model.newUnit(line.machine);
            Letter letter = model.newLetter(unit, line.machine, world.anyDestination(), name, false);
            unit.ask();
            Call call = desk.send(letter, !letter.persistent);
            if (letter.persistent) {
                calls.add(call);
                desk.await(call, settled -> unit.settle(settled.failure()));
            }
        }
        program.await(() -> calls.stream().allMatch(Call::isSettled), World.PATIENCE_MILLIS, this::finish);
    }

    private void finish() {
        if (whim(20) && desk.session.isConfirmed()) {
            desk.session.close();
            desk = null;
        }
        again();
    }
}
