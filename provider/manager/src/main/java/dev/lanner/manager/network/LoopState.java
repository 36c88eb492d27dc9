package dev.lanner.manager.network;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.driver.Port;
import dev.lanner.manager.engine.security.Audit;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What the links of one event loop share. Only that loop touches it. */
final class LoopState {
    final Lobby lobby = new Lobby(Runtime.getRuntime().maxMemory());
    final Refusals refusals;

    private final Executor loop;
    private final Encoder encoder = new Encoder(64 * 1024);
    private final Runnable endTurn = this::endTurn;
    private @Nullable Port inTurn;

    LoopState(Executor loop, Audit audit) {
        refusals = new Refusals(audit);
        this.loop = loop;
    }

    Encoder emptyEncoder() {
        encoder.clear();
        return encoder;
    }

    /** Ends the turn once the loop has read every socket that is ready, so that their requests share a flush. */
    void endTurnSoon(Port port) {
        if (inTurn == null) {
            loop.execute(endTurn);
        }
        inTurn = port;
    }

    private void endTurn() {
        Port port = inTurn;
        inTurn = null;
        if (port != null) {
            port.endTurn();
        }
    }
}
