package dev.lanner.jms;

import java.util.function.BooleanSupplier;

/** Waits for the application's own code to return. */
final class Monitors {
    private Monitors() {}

    /** The caller holds the monitor. An interrupt does not end the wait, and stays set. */
    static void await(Object monitor, BooleanSupplier ready) {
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
