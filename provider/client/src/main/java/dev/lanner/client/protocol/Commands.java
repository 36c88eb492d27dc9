package dev.lanner.client.protocol;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's commands: sends them, matches answers to them, and settles them after a lost link. */
final class Commands {
    private static final int UNCONFIRMED_MAX = 4_096;
    private static final int UNCONFIRMED_BYTES_MAX = 1024 * 1024;
    private static final int CONFIRMATIONS_PER_WINDOW = 4;

    private final int session;
    private final RequestOutbox outbox;
    private final Deque<Call> changes = new ArrayDeque<>();
    private final Map<Long, Call> questions = new LinkedHashMap<>();
    private long unconfirmedBytes;
    private int quietChanges;
    private long quietBytes;
    private boolean ended;

    Commands(int session, RequestOutbox outbox) {
        this.session = session;
        this.outbox = outbox;
    }

    void tell(Operation notice, long patienceNanos) {
        if (!ended) {
            outbox.command(session, false, notice, 0, patienceNanos);
        }
    }

    /** A quiet call asks for no answer of its own, unless it is time to learn about the ones before it. */
    void submit(Call call, boolean quiet, long patienceNanos, long nowNanos) {
        if (ended) {
            call.fail(SessionState.closedError());
            return;
        }
        quietChanges++;
        quietBytes += call.payloadBytes;
        boolean confirm = !quiet
                || quietChanges >= UNCONFIRMED_MAX / CONFIRMATIONS_PER_WINDOW
                || quietBytes >= UNCONFIRMED_BYTES_MAX / CONFIRMATIONS_PER_WINDOW;
        if (confirm) {
            quietChanges = 0;
            quietBytes = 0;
        }
        for (int i = 0; i < call.laterParts.size(); i++) {
            tell(new SessionOperation.SendPart(i + 1, call.laterParts.get(i)), RequestOutbox.AT_ONCE);
        }
        call.number = outbox.command(session, confirm, call.operationAt(nowNanos), call.payloadBytes, patienceNanos);
        if (call.kind.isChange()) {
            changes.add(call);
            unconfirmedBytes += call.payloadBytes;
        } else {
            questions.put(call.number, call);
        }
    }

    /** Leaves a place for the commit that follows a window full of sends. */
    boolean hasRoom() {
        return changes.size() < UNCONFIRMED_MAX - 1 && unconfirmedBytes < UNCONFIRMED_BYTES_MAX;
    }

    /** Whether there is a change that nobody has heard the outcome of, or given up on. */
    boolean hasUnsettledChanges() {
        return changes.stream().anyMatch(call -> !call.isSettled() && call.kind != Call.Kind.TRANSACTED_SEND);
    }

    long unsettledExpressSends() {
        return changes.stream()
                .filter(call -> !call.isSettled() && call.kind == Call.Kind.EXPRESS_SEND)
                .count();
    }

    void done(Response.Done done) {
        while (!changes.isEmpty() && changes.element().number <= done.number()) {
            Call call = changes.remove();
            unconfirmedBytes -= call.payloadBytes;
            call.succeed(call.number == done.number() ? done : null);
        }
        answered(done.number(), done);
    }

    void answered(long number, Response answer) {
        Call call = questions.isEmpty() ? null : questions.remove(number);
        if (call != null) {
            call.succeed(answer);
        }
    }

    /** Takes out the call that was refused, if there is one. */
    @Nullable
    Call refused(long number) {
        for (Iterator<Call> calls = changes.iterator(); calls.hasNext(); ) {
            Call call = calls.next();
            if (call.number == number) {
                calls.remove();
                unconfirmedBytes -= call.payloadBytes;
                tell(new SessionOperation.RefusalsSeen(number), RequestOutbox.SOON);
                return call;
            }
        }
        return questions.remove(number);
    }

    void linkLost() {
        changes.stream()
                .filter(call -> call.kind == Call.Kind.BRANCH_STEP)
                .forEach(call -> call.failUnanswered("The link to the queue manager was lost"));
        for (Call call : List.copyOf(questions.values())) {
            if (call.kind == Call.Kind.ON_THIS_LINK || call.isSettled()) {
                questions.remove(call.number);
                call.failUnanswered("The link to the queue manager was lost");
            }
        }
    }

    /** Follows the table under "Reconnecting" in the protocol's description. */
    void resume(Resumption resumption, long nowNanos) {
        Outcome outcome = resumption.outcomeOf(session);
        if (!outcome.refused().isEmpty()) {
            tell(new SessionOperation.RefusalsSeen(outcome.applied()), RequestOutbox.SOON);
        }
        for (Call call : takeAll()) {
            if (call.isSettled()) {
                continue; // Its caller gave up, and may have done something else instead.
            }
            if (!call.kind.isChange() || !settle(call, outcome, resumption)) {
                submit(call, false, RequestOutbox.AT_ONCE, nowNanos);
            }
        }
    }

    /** Nothing is sent afterwards: the queue manager would open the session again, and nobody would hear its answer. */
    void end(String cause) {
        ended = true;
        takeAll().forEach(call -> call.failUnanswered(cause));
    }

    private boolean settle(Call call, Outcome outcome, Resumption resumption) {
        ErrorCode refusal = outcome.refusalOf(call.number);
        if (call.kind == Call.Kind.EXPRESS_SEND && !(resumption.sameManager() && resumption.sameRun())) {
            call.succeed(null);
        } else if (resumption.forgotten()) {
            call.failUnanswered("The link was lost, and the queue manager no longer knows this connection");
        } else if (call.number <= outcome.applied() && refusal == null) {
            call.succeed(
                    new Response.Done(session, call.number, call.number == outcome.applied() ? outcome.value() : 0));
        } else if (call.kind == Call.Kind.COMMIT) {
            call.fail(Transaction.cutByLostLink());
        } else if (call.kind == Call.Kind.TRANSACTED_SEND) {
            call.succeed(null); // The commit reports the loss.
        } else if (refusal != null
                && call.number < outcome.applied()
                && call.operation instanceof SessionOperation.Send send) {
            call.fail(new LannerException(
                    refusal,
                    "The send to '%s' was refused with %s, and the details were lost with the link. It was not stored, and later sends were, so it was not sent again out of order."
                            .formatted(send.queue(), refusal)));
        }
        return call.isSettled();
    }

    private List<Call> takeAll() {
        List<Call> calls = new ArrayList<>(changes);
        calls.addAll(questions.values());
        changes.clear();
        questions.clear();
        unconfirmedBytes = 0;
        return calls;
    }
}
