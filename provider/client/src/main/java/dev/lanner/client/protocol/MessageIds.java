package dev.lanner.client.protocol;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Hands out message ids from one block, and asks for the next when half is used. */
public final class MessageIds {
    private static final int BLOCK = Response.Welcome.ID_BLOCK;

    private final SessionState control;
    private UUID manager = new UUID(0, 0);
    private long next;
    private long end;
    private @Nullable Call nextBlock;

    MessageIds(SessionState control) {
        this.control = control;
    }

    public boolean hasNext() {
        if (next == end && nextBlock != null && nextBlock.isSettled()) {
            if (nextBlock.failure() == null) {
                startBlock(manager, nextBlock.value());
            } else {
                askForBlock();
            }
        }
        return next < end;
    }

    public MessageId next() {
        if (end - next == BLOCK / 2) {
            askForBlock();
        }
        return new MessageId(manager, next++);
    }

    void startBlock(UUID grantor, long firstId) {
        manager = grantor;
        next = firstId;
        end = firstId + BLOCK;
        nextBlock = null;
    }

    /** Without a link there is no need: the next welcome brings a block. */
    private void askForBlock() {
        nextBlock = control.connection.isUp()
                ? control.submit(Call.Kind.ON_THIS_LINK, new SessionOperation.GrantIds())
                : null;
    }
}
