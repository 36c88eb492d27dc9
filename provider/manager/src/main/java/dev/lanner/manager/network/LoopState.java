package dev.lanner.manager.network;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.driver.Port;
import dev.lanner.manager.engine.security.Audit;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** What the links of one event loop share. Only that loop touches it. */
final class LoopState {
    private static final long INPUT_BYTES_MAX = 256 * 1024 * 1024;

    /** The engine makes room in memory only at the end of a turn, so one must not grow with the number of links. */
    private static final int TURN_BYTES_MAX = 4 * 1024 * 1024;

    final Lobby lobby = new Lobby(Runtime.getRuntime().maxMemory());
    final InputGate gate =
            new InputGate(Math.min(INPUT_BYTES_MAX, Runtime.getRuntime().maxMemory() / 16));
    final Refusals refusals;

    private final Executor loop;
    private final Encoder encoder = new Encoder(64 * 1024);
    private final Runnable endTurn = this::endTurn;
    private byte[] scratch = {};
    private @Nullable Port inTurn;
    private int turnBytes;

    LoopState(Executor loop, Audit audit) {
        refusals = new Refusals(audit);
        this.loop = loop;
    }

    Encoder emptyEncoder() {
        encoder.clear();
        return encoder;
    }

    byte[] scratch(int bytesMin) {
        if (scratch.length < bytesMin) {
            scratch = new byte[2 * bytesMin];
        }
        return scratch;
    }

    /** Ends the turn once the loop has read every socket that is ready, so that their requests share a flush. */
    void endTurnSoon(Port port) {
        if (inTurn == null) {
            later(endTurn);
        }
        inTurn = port;
    }

    void countRead(int bytes) {
        turnBytes += bytes;
        if (turnBytes >= TURN_BYTES_MAX) {
            endTurn();
        }
    }

    /** For any thread. */
    void later(Runnable action) {
        try {
            loop.execute(action);
        } catch (RejectedExecutionException stopped) {
            // The listener has stopped, and has closed every link itself.
        }
    }

    private void endTurn() {
        turnBytes = 0;
        Port port = inTurn;
        inTurn = null;
        if (port != null) {
            port.endTurn();
        }
    }
}
