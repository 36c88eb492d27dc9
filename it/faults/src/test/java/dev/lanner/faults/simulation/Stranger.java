package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import java.util.List;

/** A user who may only send, to whom every other door must stay shut, whatever the queue manager has just been through. */
final class Stranger extends Actor {
    private final Desk desk;

    Stranger(Program program, Line line) {
        super(program, line);
        desk = new Desk(program, line, AcknowledgeMode.AUTOMATIC);
    }

    @Override
    void step() {
        String queue = timeline.anyOf(List.of(
                World.ARCHIVE, World.JOURNALED + ";journal", World.JOURNALED + ";poison", "system$;deadletter"));
        Operation attempt = timeline.anyOf(List.of(
                new MessageOperation.Browse(queue, "", 0, MessageOperation.Way.PAGE, 0, true),
                new ConsumerOperation.Subscribe(1, queue, "", true, Access.SHARED, null),
                new MessageOperation.Seize(queue, List.of(1L), MessageOperation.Seize.Purpose.DISCARD, ""),
                new QueueOperation.PauseQueue(queue, true),
                new QueueOperation.PurgeQueue(queue)));
        desk.call(attempt instanceof Operation.Change ? Call.Kind.CHANGE : Call.Kind.ON_THIS_LINK, attempt, call -> {
            Violation.unless(call.failure() != null, "A user who may only send was allowed %s", attempt);
            program.later(100, this::again);
        });
    }
}
