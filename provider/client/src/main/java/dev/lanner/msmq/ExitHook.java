package dev.lanner.msmq;

import dev.lanner.client.link.Daemons;
import org.jspecify.annotations.Nullable;

/** A step to run when the JVM exits, which can be added and removed any number of times. */
final class ExitHook {
    private final Runnable step;
    private volatile @Nullable Thread hook;

    ExitHook(Runnable step) {
        this.step = step;
    }

    /** Takes no lock once it is added, because every express send calls it. */
    void add() {
        if (hook == null) {
            register();
        }
    }

    synchronized void remove() {
        Thread added = hook;
        if (added != null) {
            hook = null;
            unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(added));
        }
    }

    private synchronized void register() {
        if (hook == null) {
            Thread added = Daemons.create("message-queue-exit", step);
            hook = added;
            unlessExiting(() -> Runtime.getRuntime().addShutdownHook(added));
        }
    }

    private static void unlessExiting(Runnable changeHooks) {
        try {
            changeHooks.run();
        } catch (IllegalStateException exiting) {
            // The hooks have started, and can no longer change.
        }
    }
}
