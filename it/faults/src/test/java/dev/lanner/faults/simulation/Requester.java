package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import java.util.function.BooleanSupplier;

/** Sends a letter that only it can receive: to a temporary queue, or to a topic with a subscription of the moment. */
final class Requester extends Actor {
    /** Less than the time for which a lost client keeps its temporary queues. */
    private static final long KEPT_MILLIS = 240_000;

    private final String name;
    private final Desk desk;

    Requester(Program program, Line line) {
        super(program, line);
        name = world.newName();
        desk = new Desk(program, line, AcknowledgeMode.MANUAL);
    }

    @Override
    void step() {
        desk.whenUp(timeline.oneIn(2) ? this::useTemporaryQueue : this::useSubscription);
    }

    private void useTemporaryQueue() {
        long startedAt = timeline.now();
        String queue = QueueName.temporary(line.state.id(), line.state.nextTemporaryNumber())
                .toString();
        desk.call(
                Call.Kind.CHANGE,
                new QueueOperation.CreateQueue(queue, QueueSettings.DEFAULT, QueueProperties.DEFAULT),
                created -> {
                    if (created.failure() != null) {
                        again();
                        return;
                    }
                    desk.whenUp(() -> {
                        Letter letter = newLetter(queue);
                        Subscription replies = desk.session.subscribe(QueueName.parse(queue), "", Access.SHARED, null);
                        sendAndReceive(
                                letter,
                                replies,
                                () -> !world.movesClocks && timeline.now() - startedAt < KEPT_MILLIS,
                                "reply received",
                                () -> desk.call(
                                        Call.Kind.CHANGE, new QueueOperation.DeleteQueue(queue), deleted -> again()));
                    });
                });
    }

    /** Such a subscription ends with its link, and so do its messages. */
    private void useSubscription() {
        long link = line.state.links();
        Letter letter = newLetter(World.TOPIC);
        Subscription news = desk.session.subscribe(
                QueueName.parse(World.TOPIC),
                "n = " + letter.number,
                Access.SHARED,
                new Membership(Membership.Kind.PLAIN, "", "", ""));
        sendAndReceive(letter, news, () -> line.state.isOnLink(link), "publication received", this::again);
    }

    private Letter newLetter(String destination) {
        return model.newLetter(model.newUnit(line.machine), line.machine, destination, name, true);
    }

    private void sendAndReceive(
            Letter letter, Subscription from, BooleanSupplier mustCome, String outcome, Runnable next) {
        letter.unit.ask();
        desk.await(desk.send(letter, false), sent -> {
            letter.unit.settle(sent.failure());
            receive(letter, from, () -> sent.failure() == null && mustCome.getAsBoolean(), outcome, next);
        });
    }

    /** Only a whole wait on one link proves that the letter is missing. */
    private void receive(Letter letter, Subscription from, BooleanSupplier mustCome, String outcome, Runnable next) {
        desk.whenUp(() -> {
            long link = line.state.links();
            desk.receive(from, mustCome.getAsBoolean() ? 60_000 : 0, lease -> {
                if (lease != null) {
                    Violation.unless(
                            model.sighted(lease.message()) == letter, "Another message came in place of %s", letter);
                    world.tally.count(outcome);
                    from.finish(lease);
                } else if (from.failure() == null && mustCome.getAsBoolean()) {
                    Violation.unless(!line.state.isOnLink(link), "%s did not reach its own sender", letter);
                    receive(letter, from, mustCome, outcome, next);
                    return;
                }
                from.close();
                desk.commit(model.newUnit(line.machine), false, next);
            });
        });
    }
}
