package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Operation;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;

/** A session's sends and its local transaction. */
final class Sending {
    /** On a full disk a transaction may send this much before it has received anything. Its commit decides. */
    private static final long OVERDRAFT_BYTES = 1024 * 1024;

    private final SessionLog log;
    private final Holdings holdings;
    private final Connection connection;
    private final World world;
    private final Recorder recorder;
    private final IncomingParts parts;
    private final Transaction transaction;

    Sending(SessionLog log, Holdings holdings, Connection connection, Services services) {
        this.log = log;
        this.holdings = holdings;
        this.connection = connection;
        world = services.world();
        recorder = world.recorder();
        parts = new IncomingParts(recorder, services.options().messageBytesMax());
        transaction = new Transaction(world);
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
            throw IncomingParts.diskFull(recorder);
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
        if (transaction.isDoomed()) {
            return;
        }
        try {
            Queue queue = target(send.queue());
            if (!hasRoomInTransaction(parts.bytes() + send.head().length)) {
                throw IncomingParts.diskFull(recorder);
            }
            transaction.checkSize(send.parts() + (long) holdings.size());
            transaction.add(queue, parts.complete(send, world));
        } catch (LannerException e) {
            if (e.code() == ErrorCode.MALFORMED) {
                throw e;
            }
            transaction.doom(e);
        }
    }

    private boolean hasRoomInTransaction(long moreBytes) {
        return !recorder.isDiskFull() || transaction.bytes() + moreBytes <= holdings.bytes() + OVERDRAFT_BYTES;
    }

    void commit(int sends, long number) {
        try {
            transaction.checkComplete(sends, holdings.size());
            if (recorder.isDiskFull() && transaction.bytes() > holdings.bytes()) {
                throw IncomingParts.diskFull(recorder);
            }
        } catch (LannerException e) {
            rollBack();
            throw new LannerException(e.code(), "The transaction was rolled back. " + e.getMessage());
        }
        if (sends == 0 && holdings.size() == 0) {
            log.appliedInMemory(number);
            return;
        }
        recorder.closeIfLarge();
        holdings.removeAll();
        log.applied(number, 0);
        transaction.publish();
    }

    void rollBack() {
        parts.discard();
        transaction.discard();
        if (holdings.size() > 0) {
            holdings.failAll();
            log.dependOn(recorder.position());
        }
    }
}
