package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.intake.Posting;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.topic.Member;
import dev.lanner.manager.engine.topic.Topics;
import dev.lanner.manager.engine.transaction.Participant;
import dev.lanner.manager.engine.transaction.Transaction;
import java.util.Objects;

/** A session's sends, and its local transaction. */
final class Sending {
    /** On a full disk a transaction may send this much before it has received anything. Its commit decides. */
    private static final long OVERDRAFT_BYTES = 1024 * 1024;

    private final SessionLog log;
    private final Holdings holdings;
    private final Uses uses;

    private final Queues queues;
    private final Topics topics;
    private final Memos memos;

    private final Recorder recorder;
    private final Intake intake;
    private final Transaction local;
    private final Participant participant;

    Sending(
            SessionLog log,
            Holdings holdings,
            Participant participant,
            Uses uses,
            Allowance allowance,
            Services services) {

        this.log = log;
        this.holdings = holdings;
        this.participant = participant;
        this.uses = uses;
        queues = services.queues();
        topics = services.topics();
        memos = services.memos();
        recorder = services.recorder();
        intake = new Intake(uses, allowance, services.surroundings());
        local = new Transaction(holdings, Holdings.MESSAGES_MAX, queues, services.world());
    }

    long open(SessionOperation.Open open) {
        long allowed = ~Use.SENDS_WAIT;
        boolean waits = false;
        for (Queue queue : uses.findAll(open.queue(), open.use())) {
            uses.checkSuits(queue, open.use(), uses.permit().stamp());
            allowed &= uses.allowedBits(queue);
            waits |= makesSendsWait(queue)
                    || topics.membersOf(queue).stream().map(Member::queue).anyMatch(this::makesSendsWait);
        }
        return allowed | (waits ? Use.SENDS_WAIT : 0);
    }

    private boolean makesSendsWait(Queue queue) {
        return queue.isTransactional() || queues.quotas().limit(queue);
    }

    void addPart(SessionOperation.SendPart part) {
        intake.addPart(part, hasRoomInTransaction(intake.partBytes() + part.bytes().length));
    }

    void send(SessionOperation.Send send, long number) {
        try {
            if (send.use().awaitsCommit()) {
                sendInTransaction(send);
            } else {
                sendAlone(send, number);
            }
        } finally {
            intake.discardParts();
        }
    }

    private void sendAlone(SessionOperation.Send send, long number) {
        Posting posting = intake.read(send);
        intake.checkRoomFor(posting);
        intake.place(posting);
        if (posting.message().isExpress() || posting.targets().isEmpty()) {
            log.appliedInMemory(number);
        } else {
            log.applied(number, 0);
        }
        queues.outcomes().publish();
    }

    private void sendInTransaction(SessionOperation.Send send) {
        Transaction transaction = transaction();
        if (transaction.doom() != null) {
            return;
        }
        try {
            Posting posting = intake.read(send);
            if (!hasRoomInTransaction(posting.message().bytes())) {
                throw recorder.diskFull();
            }
            intake.addTo(transaction, posting);
        } catch (LannerException e) {
            if (e.code() == ErrorCode.MALFORMED) {
                throw e;
            }
            transaction.doom(e);
        }
    }

    private Transaction transaction() {
        return Objects.requireNonNullElse(participant.transaction(), local);
    }

    private boolean hasRoomInTransaction(long moreBytes) {
        return !recorder.isDiskFull() || transaction().growth() + moreBytes <= OVERDRAFT_BYTES;
    }

    void commit(SessionOperation.Commit commit, long number) {
        int sends = commit.sends();
        Memo memo = commit.memo();
        long user = uses.permit().userId();
        try {
            if (memo != null) {
                memos.check(user, memo);
            }
            local.check();
            if (local.sends() != sends) {
                throw new LannerException(
                        ErrorCode.ROLLED_BACK,
                        "The client made %d sends, but %d arrived.".formatted(sends, local.sends()));
            }
        } catch (LannerException e) {
            rollBack();
            throw new LannerException(e.code(), "The transaction was rolled back. " + e.getMessage());
        }
        if (local.isEmpty() && memo == null) {
            local.rollBack(); // It may have counted sends that no subscriber wanted.
            log.appliedInMemory(number);
        } else {
            local.commit(() -> {
                if (memo != null) {
                    memos.keep(user, memo);
                }
                log.applied(number, 0);
            });
        }
    }

    void rollBack() {
        intake.discardParts();
        boolean chargesAttempts = holdings.size() > 0;
        local.rollBack();
        if (chargesAttempts) {
            log.dependOn(recorder.position());
        }
    }
}
