package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;

/**
 * How much the clients of a queue manager may hold.
 *
 * @param connections links in all, not counting those within the process
 * @param uncommittedBytes for each connection, in open transactions and unfinished messages
 * @param roomBytes the heap for connections, sessions, consumers, queues, XA branches and uncommitted messages
 */
public record Limits(int connections, int consumers, long uncommittedBytes, long roomBytes) {
    public static final Limits DEFAULT = new Limits(
            10_000, 100_000, 4L * 1024 * 1024 * 1024, Runtime.getRuntime().maxMemory() / 8 * 3);

    public Limits(int connections, int consumers, long uncommittedBytes) {
        this(connections, consumers, uncommittedBytes, DEFAULT.roomBytes);
    }

    public Limits withRoomBytes(long bytes) {
        return new Limits(connections, consumers, uncommittedBytes, bytes);
    }

    public Limits {
        if (connections < 1 || consumers < 1 || uncommittedBytes < 1) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A limit of connections, consumers or uncommitted bytes must be at least 1.");
        }
    }
}
