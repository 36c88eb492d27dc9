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
import dev.lanner.manager.engine.topic.Member;
import dev.lanner.manager.engine.topic.Topics;
import dev.lanner.manager.engine.transaction.Participant;
import dev.lanner.manager.engine.transaction.Transaction;
import java.util.List;
import java.util.Objects;

/** A session's sends, and its local transaction. */
final class Sending {
    /** On a full disk a transaction may send this much before it has received anything. Its commit decides. */
    private static final long OVERDRAFT_BYTES = 1024 * 1024;

    /** A receipt and a journal copy. */
    private static final int ENTRIES_OF_WISHES = 2;

    private final SessionLog log;
    private final Holdings holdings;
    private final Uses uses;
    private final Allowance allowance;
    private final Queues queues;
    private final Topics topics;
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
        topics = services.topics();
        world = services.world();
        recorder = world.recorder();
        parts = new IncomingParts(recorder, allowance, services.options().messageBytesMax());
        local = new Transaction(holdings, Holdings.MESSAGES_MAX, queues, world);
    }

    long open(Operation.Open open) {
        long allowed = ~Use.SENDS_WAIT;
        boolean waits = false;
        for (Queue queue : uses.findAll(open.queue(), open.use())) {
            allowed &= uses.allowedBits(queue);
            waits |= makesSendsWait(queue)
                    || topics.membersOf(queue).stream().map(Member::queue).anyMatch(this::makesSendsWait);
        }
        return allowed | (waits ? Use.SENDS_WAIT : 0);
    }

    private boolean makesSendsWait(Queue queue) {
        return queue.isTransactional() || queues.quotas().limit(queue);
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
        List<Queue> addressed = uses.findAll(send.queue(), send.use());
        if (recorder.isDiskFull()) {
            throw recorder.diskFull();
        }
        Message message = read(send, addressed);
        List<Queue> targets = targetsOf(message, send, addressed);
        for (Queue queue : targets) {
            if (queues.quotas().limit(queue)) {
                queues.quotas().checkMachine((long) message.bytes() * targets.size());
                queues.quotas().checkQueue(queue, message.bytes(), 0);
            }
        }
        Message[] copies = copiesOf(message, targets);
        for (int i = 0; i < copies.length; i++) {
            if (send.use() == Use.SEND_SINGLE || targets.get(i).isTransactional()) {
                copies[i].sentInTransaction(world.counters().nextSequence(), true, true);
            }
            queues.outcomes().sent(targets.get(i), copies[i]);
        }
        if (message.isExpress() || targets.isEmpty()) {
            log.appliedInMemory(number);
        } else {
            log.applied(number, 0);
        }
        queues.outcomes().publish();
    }

    private Message read(Operation.Send send, List<Queue> addressed) {
        MessageView view = parts.check(send);
        Requests requests = view.requests();
        int bytes = (int) parts.bytesWith(send);
        uses.checkRepliesGoWhereSenderMay(view, requests);
        Wishes wishes = uses.wishesOf(send.head(), bytes, requests, addressed);
        return Message.of(
                new Message.Sent(
                        send.head(),
                        bytes,
                        send.ageMillis(),
                        requests.deadLetter(),
                        wishes,
                        uses.permit().stamp()),
                world);
    }

    private List<Queue> targetsOf(Message message, Operation.Send send, List<Queue> addressed) {
        List<Queue> targets = topics.fanOut(addressed, message, send.publisher());
        if (!targets.equals(addressed)) {
            targets.forEach(queue -> uses.checkSuits(queue, send.use()));
        }
        if ((long) targets.size() * (send.parts() + ENTRIES_OF_WISHES) > Holdings.MESSAGES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "A message of %d bytes is too large to go to %d queues at once, so it was not sent. Split it."
                            .formatted(message.bytes(), targets.size()));
        }
        return targets;
    }

    /** A message that no queue wants leaves its parts to be discarded. */
    private Message[] copiesOf(Message message, List<Queue> targets) {
        return targets.isEmpty() ? new Message[0] : message.copiesFor(targets, parts.take(), recorder);
    }

    private void sendInTransaction(Operation.Send send) {
        Transaction transaction = transaction();
        if (transaction.doom() != null) {
            return;
        }
        try {
            List<Queue> addressed = uses.findAll(send.queue(), send.use());
            if (!hasRoomInTransaction(parts.bytesWith(send))) {
                throw recorder.diskFull();
            }

            if (!allowance.covers(send.head().length)) {
                throw allowance.exceeded();
            }
            Message message = read(send, addressed);
            List<Queue> targets = targetsOf(message, send, addressed);
            transaction.checkRoomFor(send.parts() * targets.size());
            transaction.add(targets, copiesOf(message, targets), allowance);
            addressed.forEach(queue -> transaction.reliesOn(uses.permit(), queue));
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
            local.rollBack(); // It may have counted sends that no subscriber wanted.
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
