package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.engine.security.Audit;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * The engine's limits, and what it needs from its surroundings.
 *
 * @param messageBytesMax the largest body that a sender may give a message
 * @param memoryBytes the budget for cached messages
 * @param slowWork runs password hashes, on a thread that does not drive the engine
 * @param dials whether it opens links to its peers
 */
public record EngineOptions(
        int messageBytesMax,
        long memoryBytes,
        Limits limits,
        Supplier<String> machineName,
        Audit audit,
        Executor slowWork,
        boolean dials) {
    private static final int MESSAGE_BYTES_LIMIT = 1024 * 1024 * 1024;

    public EngineOptions {
        if (messageBytesMax < 1 || messageBytesMax > MESSAGE_BYTES_LIMIT) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The largest message size must be from 1 to %d bytes, but was %d."
                            .formatted(MESSAGE_BYTES_LIMIT, messageBytesMax));
        }
    }

    /** The same for an engine that goes by another computer's name. */
    public EngineOptions onMachine(String name) {
        return new EngineOptions(messageBytesMax, memoryBytes, limits, () -> name, audit, slowWork, dials);
    }
}
