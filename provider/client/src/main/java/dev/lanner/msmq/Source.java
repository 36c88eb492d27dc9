package dev.lanner.msmq;

import org.jspecify.annotations.Nullable;

/** Where a {@link Link} gets its connection and its sessions. */
interface Source {
    /** A new session that no JTA transaction has joined. Connects if need be. */
    Lane open();

    /** A session in the thread's JTA transaction, for one call. It may be null if the thread has none. */
    @Nullable
    Lane enlisted();

    /** Whether an application server owns the connection, so that nothing may be kept. Known after the first session. */
    boolean isContainer();

    /** Forgets the connection, and gives the step that closes it. The next session makes another. */
    Runnable detach();
}
