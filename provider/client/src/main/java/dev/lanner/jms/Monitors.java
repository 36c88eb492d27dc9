package dev.lanner.jms;

import dev.lanner.client.link.WaitGraph;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Waits for the application's own code to return. */
final class Monitors {
    private Monitors() {}

    /**
     * The caller holds the monitor. An interrupt does not end the wait, and stays set. False if the thread is the caller,
     * or waits for it.
     */
    static boolean await(Object monitor, Supplier<@Nullable Thread> thread, BooleanSupplier ready) {
        return ready.getAsBoolean() || WaitGraph.await(thread, () -> awaitUninterruptibly(monitor, ready));
    }

    private static void awaitUninterruptibly(Object monitor, BooleanSupplier ready) {
        boolean interrupted = false;
        while (!ready.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException later) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
