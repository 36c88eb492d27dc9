package dev.lanner.server.admin;

import dev.lanner.operations.Section;
import dev.lanner.operations.declare.Change;
import dev.lanner.operations.declare.Declarations;
import dev.lanner.operations.declare.Plan;
import dev.lanner.server.cli.DataOption;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.RootCommand;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "apply",
        description = {
            "Creates and changes the queues, topics, groups and rights that a TOML file declares.",
            "It checks the whole file first, and never deletes a queue or a message."
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ApplyCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Parameters(paramLabel = "FILE", description = "It has [[queue]], [[topic]], [[group]] and [[grant]] tables.")
    private Path file;

    @Option(names = "--dry-run", description = "Print what would change, and change nothing.")
    private boolean dryRun;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        Declarations declarations = checking(() -> Declarations.read(Section.read(file)));
        return root.manager().withClient(data, client -> {
            Plan plan = checking(() -> declarations.plan(client));
            declarations.notesOnUnread().forEach(root.terminal::note);
            if (dryRun) {
                plan.changes().forEach(change -> root.report(change.sentence(false), change.json(false)));
            } else {
                plan.apply(this::report);
            }
            if (plan.changes().isEmpty() && !root.printsJson()) {
                root.terminal.println(
                        declarations.isEmpty() ? "The file declares nothing." : "Everything is as declared already.");
            }
            return ExitCode.DONE;
        });
    }

    private void report(Change change) {
        root.reportChange(change.sentence(true), change.json(true));
    }

    private static <T> T checking(Supplier<T> check) {
        return Failures.advising(check, "Nothing was changed.");
    }
}
