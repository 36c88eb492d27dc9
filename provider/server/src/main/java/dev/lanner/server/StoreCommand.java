package dev.lanner.server;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.offline.Backup;
import dev.lanner.manager.offline.Dump;
import dev.lanner.manager.offline.Salvage;
import dev.lanner.manager.offline.Steps;
import dev.lanner.manager.offline.Verification;
import dev.lanner.operations.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "store",
        description = "Backs up a queue manager, and checks, lists or salvages the data folder of a stopped one.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Done", "1:Damage was found, or the salvage lost something", "2:Failed"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class StoreCommand {
    static final int DAMAGED = 1;

    private static final String DATA = "The data folder of a server that is stopped, or a backup. It is not changed.";
    private static final int DUMP_BUFFER_CHARACTERS = 32 * 1024;

    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Command(description = "Checks every checksum, that every message has its body, and the index against a recount.")
    int verify(@Option(names = "--data", required = true, paramLabel = "DIR", description = DATA) Path data) {
        Verification found = withSteps(steps -> Verification.of(data, steps));
        main.report(StoreFormat.text(found), StoreFormat.fields(found));
        return found.isSound() ? Main.DONE : DAMAGED;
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
            main.terminal.write(lines.toString().getBytes(StandardCharsets.UTF_8));
            lines.setLength(0);
        };
        boolean sound = Dump.list(data, file, bodies, line -> {
            lines.append(main.json ? Json.write(StoreFormat.fields(line)) : StoreFormat.text(line))
                    .append('\n');
            if (lines.length() >= DUMP_BUFFER_CHARACTERS) {
                flush.run();
            }
        });
        flush.run();
        return sound ? Main.DONE : DAMAGED;
    }

    @Command(description = "Writes all that can be read of a damaged data folder to a new one, and says what is lost.")
    int salvage(
            @Option(names = "--data", required = true, paramLabel = "DIR", description = DATA) Path data,
            @Option(names = "--to", required = true, paramLabel = "NEW", description = "A new or empty folder.")
                    Path to) {
        Salvage.Result saved = withSteps(steps -> Salvage.run(data, to, steps));
        Terminal.printing(
                () -> main.report(StoreFormat.text(saved), StoreFormat.fields(saved)),
                "The salvage is whole all the same, in %s.".formatted(saved.folder()));
        return saved.lostNothing() ? Main.DONE : DAMAGED;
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
        String given = spec.root().findOption("--url").getValue();
        if (given != null && data != null) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "Give either --data or --url, not both.");
        }
        LannerUrl url = data != null
                ? null
                : LannerUrl.parse(
                        given != null
                                ? given
                                : main.terminal.environment().getOrDefault("LANNER_URL", LannerUrl.DEFAULT));
        // Connecting to an embedded queue manager would start it, and have it call its peers.
        Path stopped = url != null && url.kind() == LannerUrl.Kind.EMBEDDED ? Path.of(url.place()) : data;
        Backup.Result backup = withSteps(steps -> stopped == null ? pull(to, steps) : copy(stopped, to, steps));
        if (url != null && url.tls() != null) {
            main.terminal.note(
                    "The server's key is not in a backup. If clients pin its own certificate, keep a copy of its tls.pem too.");
        }
        return main.reportChange(
                "Backed up %d bytes to %s.".formatted(backup.bytes(), backup.folder()),
                Map.of("folder", backup.folder().toString(), "bytes", backup.bytes(), "copied", backup.copied()));
    }

    private Backup.Result pull(Path to, Steps steps) {
        return Backup.pull(
                receiver -> main.withClient(client -> {
                    try {
                        client.admin().backUp(receiver);
                    } catch (LannerException failure) {
                        throw Main.advised(failure, "No backup was made.");
                    }
                    return Main.DONE;
                }),
                to,
                steps);
    }

    private static Backup.Result copy(Path data, Path to, Steps steps) {
        try {
            return Backup.ofStoppedFolder(data, to, steps);
        } catch (LannerException failure) {
            throw failure.code() == ErrorCode.STORE_LOCKED
                    ? Main.advised(failure, "While it runs, give the URL of its port instead.")
                    : failure;
        }
    }

    private <R> R withSteps(Function<Steps, R> work) {
        try (var bars = new Bars(main.terminal)) {
            return work.apply(bars);
        }
    }

    /** A bar for each step in turn. */
    private static final class Bars implements Steps, AutoCloseable {
        private final Terminal terminal;
        private String step = "";
        private Progress bar;

        Bars(Terminal terminal) {
            this.terminal = terminal;
            bar = terminal.progress(step);
        }

        @Override
        public void show(String next, long done, long total) {
            if (!next.equals(step)) {
                bar.close();
                step = next;
                bar = terminal.progress(next);
            }
            bar.show(done, total);
        }

        @Override
        public void close() {
            bar.close();
        }
    }
}
