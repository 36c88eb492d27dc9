package dev.lanner.server.store;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.offline.Backup;
import dev.lanner.manager.offline.Dump;
import dev.lanner.manager.offline.Salvage;
import dev.lanner.manager.offline.Steps;
import dev.lanner.manager.offline.Verification;
import dev.lanner.operations.Json;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.Progress;
import dev.lanner.server.cli.RootCommand;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "store",
        description = "Backs up a queue manager, and checks, lists or salvages the data folder of a stopped one.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Done", "1:Damage was found, or the salvage lost something", "2:Failed"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class StoreCommand {
    public static final int DAMAGED = 1;

    private static final String DATA = "The data folder of a server that is stopped, or a backup. It is not changed.";
    private static final int DUMP_BUFFER_CHARACTERS = 32 * 1024;

    @ParentCommand
    private RootCommand root;

    @Command(description = "Checks every checksum, that every message has its body, and the index against a recount.")
    int verify(@Option(names = "--data", required = true, paramLabel = "DIR", description = DATA) Path data) {
        Verification found = withSteps(steps -> Verification.of(data, steps));
        root.report(StoreFormat.text(found), StoreFormat.fields(found));
        return found.isSound() ? ExitCode.DONE : DAMAGED;
    }

    @Command(description = "Lists the journal's records, oldest first, and any damage among them.")
    int dump(
            @Option(names = "--data", required = true, paramLabel = "DIR", description = DATA) Path data,
            @Option(names = "--file", paramLabel = "NAME", description = "List only this file of the journal.")
                    @Nullable
                    String file,
            @Option(names = "--bodies", description = "Show the messages' bodies too.") boolean bodies) {
        var lines = new StringBuilder();
        Runnable flush = () -> {
            root.terminal.write(lines.toString().getBytes(StandardCharsets.UTF_8));
            lines.setLength(0);
        };
        boolean sound = Dump.list(data, file, bodies, line -> {
            lines.append(root.printsJson() ? Json.write(StoreFormat.fields(line)) : StoreFormat.text(line))
                    .append('\n');
            if (lines.length() >= DUMP_BUFFER_CHARACTERS) {
                flush.run();
            }
        });
        flush.run();
        return sound ? ExitCode.DONE : DAMAGED;
    }

    @Command(description = "Writes all that can be read of a damaged data folder to a new one, and says what is lost.")
    int salvage(
            @Option(names = "--data", required = true, paramLabel = "DIR", description = DATA) Path data,
            @Option(names = "--to", required = true, paramLabel = "NEW", description = "A new or empty folder.")
                    Path to) {
        Salvage.Result saved = withSteps(steps -> Salvage.run(data, to, steps));
        Failures.advising(
                () -> root.report(StoreFormat.text(saved), StoreFormat.fields(saved)),
                "The salvage is whole all the same, in %s.".formatted(saved.folder()));
        return saved.lostNothing() ? ExitCode.DONE : DAMAGED;
    }

    @Command(
            description =
                    "Copies a queue manager, as it is at one moment, to a folder on this machine. Traffic goes on.",
            footer = "%nTo restore, run 'lanner server --data' on a copy of that folder.")
    int backup(
            @Parameters(paramLabel = "TO", description = "A new or empty folder.") Path to,
            @Option(
                            names = "--data",
                            paramLabel = "DIR",
                            description = "Back up the folder of a server that is stopped.")
                    @Nullable
                    Path data) {
        if (data != null) {
            root.manager().refuseUrl();
        }
        LannerUrl url = data != null ? null : root.manager().url();
        // Connecting to an embedded queue manager would start it, and have it call its peers.
        Path stopped = url != null && url.kind() == LannerUrl.Kind.EMBEDDED ? Path.of(url.place()) : data;
        Backup.Result backup = withSteps(steps -> stopped == null ? pull(to, steps) : copy(stopped, to, steps));
        if (url != null && url.tls() != null) {
            root.terminal.note(
                    "The server's key is not in a backup. If clients pin its own certificate, keep a copy of its tls.pem too.");
        }
        return root.reportChange(
                "Backed up %d bytes to %s.".formatted(backup.bytes(), backup.folder()),
                Map.of("folder", backup.folder().toString(), "bytes", backup.bytes(), "copied", backup.copied()));
    }

    private Backup.Result pull(Path to, Steps steps) {
        return Backup.pull(
                receiver -> root.manager().withClient(client -> {
                    try {
                        client.admin().backUp(receiver);
                    } catch (LannerException failure) {
                        throw Failures.advised(failure, "No backup was made.");
                    }
                    return ExitCode.DONE;
                }),
                to,
                steps);
    }

    private static Backup.Result copy(Path data, Path to, Steps steps) {
        try {
            return Backup.ofStoppedFolder(data, to, steps);
        } catch (LannerException failure) {
            throw failure.code() == ErrorCode.STORE_LOCKED
                    ? Failures.advised(failure, "While it runs, give the URL of its port instead.")
                    : failure;
        }
    }

    private <R> R withSteps(Function<Steps, R> work) {
        try (Progress progress = root.terminal.progress("")) {
            return work.apply((step, done, total) -> {
                progress.step(step);
                progress.show(done, total);
            });
        }
    }
}
