package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.MachineStatus;
import java.util.Set;
import java.util.function.Supplier;

/** What work in batches has in common: their size, and what a failure of one means. */
final class Batches {
    /** A commit of this size holds other traffic up for a few milliseconds. */
    private static final int MESSAGES_MAX = 500;

    private static final int BYTES_MAX = 1024 * 1024;
    private static final int TRIES_MAX = 4;

    private static final Set<ErrorCode> LOST_LINK = Set.of(ErrorCode.ROLLED_BACK, ErrorCode.UNAVAILABLE);
    private static final Set<ErrorCode> FATAL = Set.of(
            ErrorCode.OUTCOME_UNKNOWN,
            ErrorCode.CLOSED,
            ErrorCode.INTERRUPTED,
            ErrorCode.LOGIN_REFUSED,
            ErrorCode.STORE_FAILED,
            ErrorCode.ALREADY_DONE);

    private Batches() {}

    static boolean isFull(int messages, long bytes) {
        return messages >= MESSAGES_MAX || bytes >= BYTES_MAX;
    }

    /** Nothing is read ahead of such a batch, so that the heap never has to hold two long messages. */
    static boolean hasLongMessage(long bytes) {
        return bytes >= 2 * BYTES_MAX;
    }

    /** Whether the queue manager said no to a message or its destination, so that others may still go. */
    static boolean isRefusal(LannerException failure) {
        return !LOST_LINK.contains(failure.code()) && !FATAL.contains(failure.code());
    }

    static boolean isLackOfRoom(LannerException refusal) {
        return refusal.code() == ErrorCode.QUOTA_EXCEEDED || refusal.code() == ErrorCode.DISK_FULL;
    }

    /** Without the remarks that suit an application: the user began no transaction, and may always repeat the work. */
    static String cause(LannerException failure) {
        return String.valueOf(failure.getMessage())
                .replace("The transaction was rolled back. ", "")
                .replace(" Check before you repeat it.", "");
    }

    /** Does a batch, and does it again if a lost link has undone it. After a failure nothing of it is left open. */
    static <T> T attempt(Client client, ClientSession session, Supplier<T> batch) {
        for (int tries = 1; ; tries++) {
            try {
                return batch.get();
            } catch (LannerException failure) {
                if (FATAL.contains(failure.code())) {
                    throw failure;
                }
                session.rollback();
                if (isRefusal(failure) || tries == TRIES_MAX) {
                    throw failure;
                }
                MachineStatus unused = client.admin().machine(); // Waits for the link, up to the URL's timeout.
            }
        }
    }
}
