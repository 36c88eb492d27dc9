package dev.lanner.server.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** For the commands that also work without a server. */
public final class DataOption {
    @Option(
            names = "--data",
            scope = ScopeType.INHERIT,
            paramLabel = "DIR",
            description = "Work on the data folder of a server that is stopped. This needs no login.")
    @Nullable
    Path folder;
}
