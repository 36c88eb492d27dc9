package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Operation;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.transaction.Participant;
import dev.lanner.manager.engine.transaction.Transaction;
import java.util.Objects;

/** A session's sends, and its local transaction. */
final class Sending {
    /** On a full disk a transaction may send this much before it has received anything. Its commit decides. */
    private static final long OVERDRAFT_BYTES = 1024 * 1024;

    private final SessionLog log;
    private final Holdings holdings;
    private final Connection connection;
    private final World world;
    private final Recorder recorder;
    private final IncomingParts parts;
    private final Transaction local;
    private final Participant participant;

    Sending(SessionLog log, Holdings holdings, Participant participant, Connection connection, Services services) {
        this.log = log;
        this.holdings = holdings;
        this.participant = participant;
        this.connection = connection;
        world = services.world();
        recorder = world.recorder();
        parts = new IncomingParts(recorder, services.options().messageBytesMax());
        local = new Transaction(holdings, Holdings.MESSAGES_MAX, world);
    }

    Queue target(String name) {
        Queue queue = connection.findQueue(name);
        if (queue.name().isPoison() || queue.name().isSystem()) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Only the queue manager puts messages in '%s'. Send to an ordinary queue.".formatted(queue.name()));
        }
        return queue;
    }

    void addPart(Operation.SendPart part) {
        parts.add(part, hasRoomInTransaction(parts.bytes() + part.bytes().length));
    }

    void send(Operation.Send send, long number) {
        try {
            if (send.transacted()) {
                sendInTransaction(send);
            } else {
                sendAlone(send, number);
            }
        } finally {
            parts.discard();
        }
    }

    private void sendAlone(Operation.Send send, long number) {
        Queue queue = target(send.queue());
        if (recorder.isDiskFull()) {
            throw recorder.diskFull();
        }
        Message message = parts.complete(send, world);
        queue.admit(message);
        if (message.isExpress()) {
            log.appliedInMemory(number);
        } else {
            log.applied(number, 0);
        }
        queue.offer(message);
    }

    private void sendInTransaction(Operation.Send send) {
        Transaction transaction = transaction();
        if (transaction.doom() != null) {
            return;
        }
        try {
            Queue queue = target(send.queue());
            if (!hasRoomInTransaction(parts.bytes() + send.head().length)) {
                throw recorder.diskFull();
            }
            transaction.checkRoomFor(send.parts());
            transaction.add(queue, parts.complete(send, world));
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
