package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Lease;
import dev.lanner.client.protocol.MessageIds;
import dev.lanner.client.protocol.OutgoingMessage;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A session, with the calls that the blocking client makes of it. Each takes what to do next in place of returning. */
final class Desk {
    final Line line;
    final SessionState session;

    private final Program program;
    private final World world;
    private final long timeoutMillis;

    Desk(Program program, Line line, AcknowledgeMode mode) {
        this.program = program;
        this.line = line;
        world = program.world;
        session = line.state.openSession(mode);
        timeoutMillis = world.isStormy() && world.timeline.oneIn(3) ? 200 : 60_000;
    }

    void whenUp(Runnable next) {
        program.await(() -> line.state.isUp() && session.hasRoomToSend(), World.PATIENCE_MILLIS, () -> {
            Violation.unless(line.state.isUp(), "A client of %s never got its link back", line.machine.name);
            next.run();
        });
    }

    void call(Call.Kind kind, Operation operation, Consumer<Call> next) {
        whenUp(() -> await(session.submitAfterReceipts(kind, operation), next));
    }

    void await(Call call, Consumer<Call> next) {
        program.await(call::isSettled, timeoutMillis, () -> {
            call.failUnanswered("No answer came");
            next.accept(call);
        });
    }

    /** The link must be up. */
    Call send(Letter letter, boolean quiet) {
        MessageIds ids = line.state.messageIds();
        Violation.unless(ids.hasNext(), "A client ran out of ids");
        byte[] bytes = world.model.post(letter, ids.next());
        long now = world.timeline.nanos();
        return session.send(
                QueueName.parse(letter.destination),
                Use.SEND,
                new OutgoingMessage(EncodedMessage.of(bytes), 0),
                quiet,
                true,
                now,
                now);
    }

    /** A memo tells afterwards whether a commit without sends took effect. */
    void commit(Unit unit, boolean withMemo, Runnable next) {
        Call commit;
        unit.hasMemo = withMemo;
        try {
            commit = session.commit(
                    withMemo && line.state.isUp() ? new Memo(unit.key(), "", "done", Memo.KEEP_MILLIS_MAX) : null);
        } catch (LannerException cutByLostLink) {
            unit.fail();
            next.run();
            return;
        }
        unit.ask();
        if (commit == null) {
            next.run();
        } else {
            await(commit, call -> {
                unit.settle(call.failure());
                if (call.failure() != null) {
                    session.giveBack();
                }
                next.run();
            });
        }
    }

    void rollBack(Unit unit, Runnable next) {
        unit.fail();
        Call rollback = session.rollback();
        if (rollback == null) {
            next.run();
        } else {
            await(rollback, call -> next.run());
        }
    }

    /** Hands over a message as {@code receive} does, or gives null. */
    void receive(Subscription subscription, long waitMillis, Consumer<Lease> next) {
        subscription.wantsMore(world.timeline.nanos());
        poll(subscription, world.timeline.now() + waitMillis, next);
    }

    private void poll(Subscription subscription, long deadline, Consumer<Lease> next) {
        long seen = session.changes();
        Lease lease = subscription.isDelivering() ? subscription.take(world.timeline.nanos()) : null;
        subscription.setAwaited(false);
        if (lease != null) {
            fetch(
                    lease.message(),
                    line.state.links(),
                    new ArrayList<>(List.of(lease.message().head())),
                    whole -> {
                        if (whole && subscription.handOver(lease, world.timeline.nanos())) {
                            next.accept(lease);
                        } else {
                            subscription.putBack(lease);
                            next.accept(null);
                        }
                    });
        } else if (world.timeline.now() >= deadline || subscription.failure() != null) {
            subscription.stopWaiting();
            next.accept(null);
        } else {
            subscription.ask(ConsumerOperation.Need.WAITING);
            subscription.setAwaited(true);
            program.await(
                    () -> session.changes() != seen,
                    deadline - world.timeline.now(),
                    () -> poll(subscription, deadline, next));
        }
    }

    /** Fetches the later parts, and has the model compare every byte. */
    void fetch(QueuedMessage message, long link, List<byte[]> parts, Consumer<Boolean> next) {
        if (parts.size() == message.parts()) {
            world.model.checkBytes(message, parts);
            next.accept(true);
        } else if (!line.state.isOnLink(link)) {
            next.accept(false);
        } else {
            await(
                    session.submit(Call.Kind.ON_THIS_LINK, new MessageOperation.FetchPart(message.ref(), parts.size())),
                    call -> {
                        if (call.failure() == null) {
                            parts.add(call.answer(Response.Part.class).bytes());
                            fetch(message, link, parts, next);
                        } else {
                            next.accept(false);
                        }
                    });
        }
    }
}
