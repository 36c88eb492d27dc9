package dev.lanner.server.cli;

/** What a command ends with. {@code status} and {@code store} have a meaning of their own for 1. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int NO_MESSAGE = 1;
    public static final int FAILED = 2;
    public static final int SOME_LEFT = 3;

    private ExitCode() {}
}
