package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Requests;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.queue.Wishes;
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
    private final Allowance allowance;
    private final Queues queues;
    private final World world;
    private final Recorder recorder;
    private final IncomingParts parts;
    private final Transaction local;
    private final Participant participant;

    Sending(
            SessionLog log,
            Holdings holdings,
            Participant participant,
            Uses uses,
            Allowance allowance,
            Services services) {
        this.allowance = allowance;
        this.log = log;
        this.holdings = holdings;
        this.participant = participant;
        this.uses = uses;
        queues = services.queues();
        world = services.world();
        recorder = world.recorder();
        parts = new IncomingParts(recorder, allowance, services.options().messageBytesMax());
        local = new Transaction(holdings, Holdings.MESSAGES_MAX, queues, world);
    }

    long open(Operation.Open open) {
        Queue queue = uses.find(open.queue(), open.use());
        boolean waits = queue.isTransactional() || queues.quotas().limit(queue);
        return uses.allowedBits(queue) | (waits ? Use.SENDS_WAIT : 0);
    }

    void addPart(Operation.SendPart part) {
        parts.add(part, hasRoomInTransaction(parts.bytes() + part.bytes().length));
    }

    void send(Operation.Send send, long number) {
        try {
            if (send.use() == Use.SEND_IN_TRANSACTION) {
                sendInTransaction(send);
            } else {
                sendAlone(send, number);
            }
        } finally {
            parts.discard();
        }
    }

    private void sendAlone(Operation.Send send, long number) {
        Queue queue = uses.find(send.queue(), send.use());
        if (recorder.isDiskFull()) {
            throw recorder.diskFull();
        }
        MessageView view = parts.check(send);
        if (queues.quotas().limit(queue)) {
            queues.quotas().checkMachine(parts.bytesWith(send));
            queues.quotas().checkQueue(queue, parts.bytesWith(send), 0);
        }
        Message message = complete(send, view, queue);
        if (send.use() == Use.SEND_SINGLE || queue.isTransactional()) {
            message.sentInTransaction(world.counters().nextSequence(), true, true);
        }
        queues.outcomes().sent(queue, message);
        if (message.isExpress()) {
            log.appliedInMemory(number);
        } else {
            log.applied(number, 0);
        }
        queues.outcomes().publish();
    }

    private Message complete(Operation.Send send, MessageView view, Queue queue) {
        Requests requests = view.requests();
        int bytes = (int) parts.bytesWith(send);
        uses.checkRepliesGoWhereSenderMay(view, requests);
        Wishes wishes = uses.wishesOf(send.head(), bytes, requests, queue);
        var sent = new Message.Sent(
                send.head(),
                parts.take(),
                bytes,
                send.ageMillis(),
                requests.deadLetter(),
                wishes,
                uses.permit().stamp());
        return Message.sentTo(queue, sent, world);
    }

    private void sendInTransaction(Operation.Send send) {
        Transaction transaction = transaction();
        if (transaction.doom() != null) {
            return;
        }
        try {
            Queue queue = uses.find(send.queue(), send.use());
            if (!hasRoomInTransaction(parts.bytesWith(send))) {
                throw recorder.diskFull();
            }
            transaction.checkRoomFor(send.parts());
            if (!allowance.covers(send.head().length)) {
                throw allowance.exceeded();
            }
            transaction.add(queue, complete(send, parts.check(send), queue), allowance);
            transaction.reliesOn(uses.permit(), queue);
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

    void commit(int sends, long number) {
        try {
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
        if (local.isEmpty()) {
            log.appliedInMemory(number);
        } else {
            local.commit(() -> log.applied(number, 0));
        }
    }

    void rollBack() {
        parts.discard();
        boolean chargesAttempts = holdings.size() > 0;
        local.rollBack();
        if (chargesAttempts) {
            log.dependOn(recorder.position());
        }
    }
}
