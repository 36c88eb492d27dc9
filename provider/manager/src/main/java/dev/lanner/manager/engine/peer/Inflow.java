package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Travel;
import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Memory;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.intake.Posting;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Outcomes;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Quotas;
import dev.lanner.manager.engine.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes in one of a peer's streams. A key at or below the stream's mark is a resend, so the mark must never pass a
 * message that was not stored. After a refusal, therefore, nothing more is stored until the sender has dealt with it
 * and begun another round.
 */
final class Inflow {
    private enum State {
        STORING,
        REFUSING,
        STOPPED
    }

    private record Trace(byte[] head, Passage passage) {}

    private final long stream;
    private final Ledger.Marks marks;
    private final PeerLink link;
    private final ArrivalCheck arrivals;
    private final Intake intake;
    private final Outcomes outcomes;
    private final Quotas quotas;
    private final Memory memory;
    private final Recorder recorder;
    private final Transaction transaction;
    private final Map<Queue, Long> bytesOfTransaction = new HashMap<>(0);
    private final List<Trace> traces = new ArrayList<>(0);

    /** For each priority, the last key that is stored and not yet answered for. */
    private final long[] stored = new long[Message.PRIORITIES];

    private int round = -1;
    private State state = State.STORING;
    private long lastOfTransaction;
    private ArrivalCheck.@Nullable Refusal refusalOfTransaction;

    Inflow(
            long stream,
            Ledger.Marks marks,
            PeerLink link,
            ArrivalCheck arrivals,
            Intake intake,
            Intake.Surroundings surroundings) {
        this.stream = stream;
        this.marks = marks;
        this.link = link;
        this.arrivals = arrivals;
        this.intake = intake;
        outcomes = surroundings.queues().outcomes();
        quotas = surroundings.queues().quotas();
        memory = surroundings.world().memory();
        recorder = surroundings.world().recorder();
        transaction = new Transaction(
                new Holdings(surroundings.queues().fates()),
                Holdings.MESSAGES_MAX,
                surroundings.queues(),
                surroundings.world());
    }

    void take(PeerFrame.Cargo frame) {
        if (frame.round() != round) {
            answer();
            close();
            round = frame.round();
            state = State.STORING;
        }
        if (state == State.STOPPED) {
            return;
        }
        if (frame instanceof PeerFrame.Part part) {
            intake.addPart(part.part(), !recorder.isDiskFull());
        } else if (frame instanceof PeerFrame.Forward forward) {
            take(forward);
            intake.discardParts();
        } else if (((PeerFrame.End) frame).commit() && lastOfTransaction != 0) {
            commit();
        } else {
            close();
        }
    }

    /** Says what has been stored since the last call. */
    void answer() {
        for (int priority = 0; priority < stored.length; priority++) {
            if (stored[priority] != 0) {
                link.send(new PeerFrame.Answer(stream, round, stored[priority], Reason.NONE, ""));
                stored[priority] = 0;
            }
        }
    }

    /** Drops what is unfinished. */
    void close() {
        intake.discardParts();
        transaction.rollBack();
        bytesOfTransaction.clear();
        traces.clear();
        lastOfTransaction = 0;
        refusalOfTransaction = null;
    }

    private void take(PeerFrame.Forward forward) {
        long key = forward.key();
        if (key <= 0 || Message.priorityOf(key) < 0 || forward.send().use() == Use.RECEIVE_IN_TRANSACTION) {
            throw Decoder.malformed("a peer's message has the key " + key + " and the use "
                    + forward.send().use());
        } else if (marks.covers(key) && forward.first()) {
            throw link.usedAKeyTwice();
        }
        boolean transacted = forward.send().use() == Use.SEND_IN_TRANSACTION;
        lastOfTransaction = transacted ? key : lastOfTransaction;
        if (marks.covers(key)) {
            if (!transacted) {
                stored[Message.priorityOf(key)] = key;
            }
        } else if (!transacted || refusalOfTransaction == null) {
            ArrivalCheck.Refusal refusal =
                    arrivals.clear(forward, intake, transacted ? this::add : posting -> place(posting, key));
            if (refusal != null && transacted && !refusal.passes()) {
                refusalOfTransaction = refusal;
            } else if (refusal != null) {
                refuse(key, refusal);
            }
        }
    }

    private void place(Posting posting, long key) {
        posting.targets()
                .forEach(queue ->
                        quotas.checkCouldEverTake(queue, posting.message().bytes()));
        intake.checkRoomFor(posting);
        if (state == State.REFUSING) {
            stop("");
            return;
        }
        intake.place(posting);
        store(key);
        Trace trace = traceOf(posting);
        if (trace != null) {
            report(trace);
        }
        outcomes.publishAfter(recorder.position());
    }

    private void add(Posting posting) {
        if (recorder.isDiskFull()) {
            throw recorder.diskFull();
        }
        for (Queue queue : posting.targets()) {
            quotas.checkCouldEverTake(
                    queue,
                    bytesOfTransaction.merge(queue, (long) posting.message().bytes(), Long::sum));
        }
        if (!memory.room().isLeft(false) && transaction.copies() < memory.room().fairShareOfMessages()) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Other transactions and consumers hold all the messages that the heap allows.");
        }
        intake.addTo(transaction, posting);
        Trace trace = traceOf(posting);
        if (trace != null) {
            traces.add(trace);
        }
    }

    private void commit() {
        long key = lastOfTransaction;
        ArrivalCheck.Refusal refusal =
                refusalOfTransaction != null ? refusalOfTransaction : ArrivalCheck.attempt(transaction::check);
        if (marks.covers(key)) {
            stored[Message.priorityOf(key)] = key;
        } else if (refusal != null) {
            refuse(key, refusal);
        } else if (state == State.REFUSING) {
            stop("");
        } else {
            transaction.commit(() -> store(key));
            for (Trace trace : traces) {
                report(trace);
                outcomes.publishAfter(recorder.position());
                recorder.closeIfLarge();
            }
        }
        close();
    }

    private void store(long key) {
        marks.raiseTo(key);
        stored[Message.priorityOf(key)] = key;
    }

    private void refuse(long key, ArrivalCheck.Refusal refusal) {
        if (refusal.passes()) {
            stop(refusal.cause());
        } else {
            answer();
            link.send(new PeerFrame.Answer(stream, round, key, refusal.reason(), refusal.cause()));
            state = State.REFUSING;
        }
    }

    private void stop(String cause) {
        answer();
        link.send(new PeerFrame.Again(stream, round, cause));
        state = State.STOPPED;
        close();
    }

    private static @Nullable Trace traceOf(Posting posting) {
        Passage passage = Objects.requireNonNull(posting.passage());
        MessageView view = MessageView.of(posting.send().head());
        return passage.reason() == Reason.NONE && Travel.isTraced(view) ? new Trace(view.withoutBody(), passage) : null;
    }

    private void report(Trace trace) {
        outcomes.trace(trace.head(), trace.passage().origin(), trace.passage().hops(), "received by " + link.ownName());
    }
}
