package dev.lanner.manager.engine.transaction;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends and receives that take effect together. Bodies go to the journal as they come; the commit adds only entries. */
public final class Transaction {
    private final Holdings received;
    private final int messagesMax;
    private final World world;
    private final List<Send> sends = new ArrayList<>();
    private long parts;
    private long bytes;
    private @Nullable LannerException doom;

    private record Send(Queue queue, Message message) {}

    public Transaction(Holdings received, int messagesMax, World world) {
        this.received = received;
        this.messagesMax = messagesMax;
        this.world = world;
    }

    public int sends() {
        return sends.size();
    }

    public boolean isEmpty() {
        return sends.isEmpty() && received.size() == 0;
    }

    /** How many more bytes it sends than it receives. */
    public long growth() {
        return bytes - received.bytes();
    }

    /** Why it cannot commit, or null. */
    public @Nullable LannerException doom() {
        return doom;
    }

    public void checkRoomFor(int moreParts) {
        checkWithinLimit(moreParts);
        if (world.memory().tooManyMessagesPinned()) {
            throw new LannerException(
                    ErrorCode.TRANSACTION_TOO_LARGE,
                    "Open transactions hold %d messages in all, which is the limit for this heap. Commit more often."
                            .formatted(world.memory().pinnedMessagesMax()));
        }
    }

    public void add(Queue queue, Message message) {
        if (world.memory().shouldShedPinnedBytes()) {
            message.shedHead(world.recorder());
        }
        world.memory().pin(1, message.headBytes());
        sends.add(new Send(queue, message));
        parts += message.parts();
        bytes += message.bytes();
    }

    /** Frees the sends so far, and keeps the first cause for the commit. */
    public void doom(LannerException cause) {
        LannerException first = doom == null ? cause : doom;
        discardSends();
        doom = first;
    }

    /** Throws what stands in the way of a commit. */
    public void check() {
        if (doom != null) {
            throw doom;
        }
        checkWithinLimit(0);
        for (Send send : sends) {
            if (send.queue().isDeleted()) {
                throw new LannerException(
                        ErrorCode.QUEUE_DELETED,
                        "Queue '%s' was deleted before the commit."
                                .formatted(send.queue().name()));
            }
        }
        if (world.recorder().isDiskFull() && growth() > 0) {
            throw world.recorder().diskFull();
        }
    }

    /** The action makes any other change that belongs in the same record. */
    public void commit(Runnable alongside) {
        world.recorder().closeIfLarge();
        received.removeAll();
        alongside.run();
        sends.forEach(send -> send.queue().admit(send.message()));
        long position = world.recorder().position();
        for (Send send : sends) {
            unpin(send);
            send.message().dependOn(position);
            send.queue().offer(send.message());
        }
        reset();
    }

    /** Each received message is charged an attempt. */
    public void rollBack() {
        discardSends();
        received.failAll();
    }

    /** Hands all the work over, without closing the record. */
    void prepare(InDoubt into) {
        for (Send send : sends) {
            unpin(send);
            into.addSent(send.queue(), send.message());
        }
        received.settleAll(lease -> into.addReceived(lease.queue(), lease.message()));
        reset();
    }

    public Holdings received() {
        return received;
    }

    private void discardSends() {
        for (Send send : sends) {
            unpin(send);
            send.message().abandon(world.recorder());
        }
        reset();
    }

    private void checkWithinLimit(int moreParts) {
        if (parts + received.size() + moreParts > messagesMax) {
            throw tooLarge();
        }
    }

    LannerException tooLarge() {
        return new LannerException(
                ErrorCode.TRANSACTION_TOO_LARGE,
                "This transaction may send and receive %d messages in all, a large one counting once for each 256 KiB. Commit more often."
                        .formatted(messagesMax));
    }

    private void unpin(Send send) {
        world.memory().pin(-1, -send.message().headBytes());
    }

    private void reset() {
        sends.clear();
        parts = 0;
        bytes = 0;
        doom = null;
    }
}
