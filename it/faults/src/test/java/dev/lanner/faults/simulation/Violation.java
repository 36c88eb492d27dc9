package dev.lanner.faults.simulation;

/** A broken promise. It is an {@link Error}, so that no code under test takes it for a failure to recover from. */
final class Violation extends AssertionError {
    Violation(String what, Throwable cause) {
        super(what, cause);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static void unless(boolean holds, String format, Object... details) {
        if (!holds) {
            throw new Violation(String.format(format, details), null);
        }
    }
}
