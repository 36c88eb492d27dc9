package dev.lanner.server.admin;

import dev.lanner.operations.Overview;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.RootCommand;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "status",
        description = "Shows the queue manager, and everything that is stuck and why.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Nothing needs attention", "1:Something does", "2:The queue manager could not be asked"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class StatusCommand implements Callable<Integer> {
    private static final int NEEDS_ATTENTION = 1;
    private static final int QUEUES_SHOWN = 12;

    @ParentCommand
    private RootCommand root;

    @Option(
            names = "--stuck-after",
            paramLabel = "TIME",
            defaultValue = "5m",
            description = "A queue is stuck if a message has been ready this long. Default: ${DEFAULT-VALUE}.")
    private Duration stuckAfter;

    @Option(
            names = "--all",
            description = "List every queue that holds messages, not only the first " + QUEUES_SHOWN + ".")
    private boolean all;

    @Override
    public Integer call() {
        return root.manager().withClient(client -> {
            Overview overview = Overview.of(client, stuckAfter, all ? Integer.MAX_VALUE : QUEUES_SHOWN);
            root.reportLazily(() -> StatusFormat.of(overview), overview::fields);
            return overview.problems().isEmpty() ? ExitCode.DONE : NEEDS_ATTENTION;
        });
    }
}
