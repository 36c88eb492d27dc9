package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Lease;
import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Receives from one queue in one of the acknowledgement modes, and now and then fails, rejects, moves or poisons. */
final class Reader extends Actor {
    private final String name;
    private final String queue;
    private final String selector;
    private final Desk desk;
    private final AcknowledgeMode mode;
    private final Set<MessageRef> finished = new HashSet<>();
    private final List<Unit> unconfirmed = new ArrayList<>();
    private long linkOfUnconfirmed;
    private Subscription subscription;
    private Unit unit;
    private long lastCommitted;
    private long lastInUnit;

    Reader(Program program, Line line, String queue, String selector) {
        super(program, line);
        this.queue = queue;
        this.selector = selector;
        name = world.newName();
        mode = timeline.anyOf(
                isStrict()
                        ? List.of(AcknowledgeMode.TRANSACTED)
                        : List.of(
                                AcknowledgeMode.AUTOMATIC,
                                AcknowledgeMode.LAZY,
                                AcknowledgeMode.MANUAL,
                                AcknowledgeMode.TRANSACTED));
        desk = new Desk(program, line, mode);
    }

    @Override
    boolean drains() {
        return true;
    }

    @Override
    void step() {
        desk.whenUp(() -> {
            noteConfirmations();
            if (subscription != null && (subscription.failure() != null || whim(30))) {
                subscription.close();
                subscription = null;
                program.later(timeline.spread(500), this::step);
                return;
            }
            if (subscription == null) {
                subscription = desk.session.subscribe(
                        QueueName.parse(queue), selector, new Access(true, true, isStrict(), 0), null);
            }
            if (mode.needsCommit()) {
                unit = model.newUnit(line.machine);
                lastInUnit = lastCommitted;
            }
            // After the storm it waits for good, so that a wake-up which the queue manager forgets shows.
            desk.receive(
                    subscription, world.isStormy() ? timeline.spread(2000) : World.PATIENCE_MILLIS * 10, this::use);
        });
    }

    /** An acknowledgement that was confirmed on the link of its delivery is final. A replay may come too late for that. */
    private void noteConfirmations() {
        if (!line.state.isOnLink(linkOfUnconfirmed)) {
            unconfirmed.clear();
        } else if (desk.session.isConfirmed()) {
            unconfirmed.forEach(Unit::succeed);
            unconfirmed.clear();
        }
    }

    private boolean isStrict() {
        return queue.equals(World.STRICT);
    }

    private String place() {
        return queue + "@" + line.machine.name;
    }

    private void use(Lease lease) {
        if (lease == null) {
            again();
            return;
        }
        noteConfirmations();
        linkOfUnconfirmed = line.state.links();
        Letter letter = look(lease);
        program.later(timeline.spread(10), () -> {
            if (mode.needsCommit()) {
                decide(lease, letter);
            } else {
                acknowledge(lease, letter);
            }
        });
    }

    private Letter look(Lease lease) {
        Letter letter = model.handedOver(place(), lease.message(), line);
        Violation.unless(
                selector.isEmpty() || selector.equals("even") == (letter.number % 2 == 0),
                "%s passed the selector %s",
                letter,
                selector);
        Violation.unless(
                !finished.contains(lease.message().ref()),
                "%s came again to the consumer that had acknowledged it",
                letter);
        if (isStrict()) {
            Violation.unless(
                    lease.message().ref().lookupId() > lastCommitted, "%s was passed over in an ordered queue", letter);
            lastInUnit = Math.max(lastInUnit, lease.message().ref().lookupId());
        }
        return letter;
    }

    private void acknowledge(Lease lease, Letter letter) {
        if (whim(8)) {
            subscription.fail();
        } else {
            Unit acknowledgement = model.newUnit(line.machine);
            acknowledgement.ask();
            letter.takings.add(new Letter.Taking(place(), Letter.Fate.ACKNOWLEDGED, acknowledgement));
            unconfirmed.add(acknowledgement);
            remember(lease.message().ref());
            subscription.finish(lease);
        }
        again();
    }

    /** A queue waits only two seconds for a client's replay, and may give the message to another after that. */
    private void remember(MessageRef acknowledged) {
        if (!line.isStale()) {
            finished.add(acknowledged);
            program.later(1500, () -> {
                if (!desk.session.isConfirmed()) {
                    finished.remove(acknowledged);
                }
            });
        }
    }

    private void decide(Lease lease, Letter letter) {
        subscription.finish(lease);
        MessageRef ref = lease.message().ref();
        if (whim(8)) {
            desk.rollBack(unit, this::again);
        } else if (whim(8) && line.state.isUp()) {
            Operation verdict = timeline.anyOf(List.of(
                    new MessageOperation.RejectAtCommit(ref),
                    new MessageOperation.MoveAtCommit(ref, queue + ";aside"),
                    new MessageOperation.Poison(ref)));
            Call.Kind kind = verdict instanceof Operation.Change ? Call.Kind.CHANGE : Call.Kind.ON_THIS_LINK;
            desk.await(desk.session.submitAfterReceipts(kind, verdict), call -> {
                if (call.failure() == null) {
                    commit();
                } else {
                    desk.rollBack(unit, this::again);
                }
            });
        } else {
            letter.takings.add(new Letter.Taking(place(), Letter.Fate.CONSUMED, unit));
            if (whim(3)) {
                desk.receive(subscription, timeline.spread(5), more -> {
                    if (more == null) {
                        commit();
                    } else {
                        decide(more, look(more));
                    }
                });
            } else {
                commit();
            }
        }
    }

    private void commit() {
        boolean sends = mode == AcknowledgeMode.TRANSACTED && whim(3) && line.state.isUp();
        if (sends) {
            sendInTransaction(desk, unit, name);
        }
        desk.commit(unit, !sends, () -> {
            lastCommitted = unit.state() == Unit.State.DONE ? lastInUnit : lastCommitted;
            again();
        });
    }
}
