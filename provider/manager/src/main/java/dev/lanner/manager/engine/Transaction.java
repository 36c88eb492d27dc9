package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sends of a local transaction. Their bodies go to the journal as they come; the commit adds only entries. */
final class Transaction {
    private final World world;
    private final List<Send> sends = new ArrayList<>();
    private long parts;
    private long bytes;
    private @Nullable LannerException doom;

    private record Send(Queue queue, Message message) {}

    Transaction(World world) {
        this.world = world;
    }

    long bytes() {
        return bytes;
    }

    boolean isDoomed() {
        return doom != null;
    }

    void checkSize(long moreMessages) {
        checkWithinLimit(moreMessages);
        if (world.memory().tooManyMessagesPinned()) {
            throw new LannerException(
                    ErrorCode.TRANSACTION_TOO_LARGE,
                    "Open transactions hold %d messages in all, which is the limit for this heap. Commit more often."
                            .formatted(world.memory().pinnedMessagesMax()));
        }
    }

    void add(Queue queue, Message message) {
        if (world.memory().shouldShedPinnedBytes()) {
            message.shedHead(world.recorder());
        }
        world.memory().pin(1, message.headBytes());
        sends.add(new Send(queue, message));
        parts += message.parts();
        bytes += message.bytes();
    }

    /** Frees the work so far, and keeps the cause for the commit. */
    void doom(LannerException cause) {
        discard();
        doom = cause;
    }

    void checkComplete(int sendsExpected, int receives) {
        if (doom != null) {
            throw doom;
        }
        if (sends.size() != sendsExpected) {
            throw new LannerException(
                    ErrorCode.ROLLED_BACK,
                    "The client made %d sends, but %d arrived.".formatted(sendsExpected, sends.size()));
        }
        checkWithinLimit(receives);
        for (Send send : sends) {
            if (send.queue().isDeleted()) {
                throw new LannerException(
                        ErrorCode.QUEUE_DELETED,
                        "Queue '%s' was deleted before the commit."
                                .formatted(send.queue().name()));
            }
        }
    }

    /** Ends the atomic step that it is part of. */
    void publish() {
        long position = world.recorder().position();
        for (Send send : sends) {
            unpin(send);
            send.message().dependOn(position);
            send.queue().admit(send.message());
        }
        for (Send send : sends) {
            send.queue().offer(send.message());
        }
        reset();
    }

    void discard() {
        for (Send send : sends) {
            unpin(send);
            send.message().abandon(world.recorder());
        }
        reset();
    }

    private void checkWithinLimit(long moreMessages) {
        if (parts + moreMessages > Holdings.MESSAGES_MAX) {
            throw new LannerException(
                    ErrorCode.TRANSACTION_TOO_LARGE,
                    "A transaction may send and receive %d messages in all, a large one counting once for each 256 KiB. Commit more often."
                            .formatted(Holdings.MESSAGES_MAX));
        }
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
