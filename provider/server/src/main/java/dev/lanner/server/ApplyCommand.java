package dev.lanner.server;

import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Section;
import dev.lanner.operations.declare.Change;
import dev.lanner.operations.declare.Declarations;
import dev.lanner.operations.declare.Plan;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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
final class ApplyCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Parameters(paramLabel = "FILE", description = "It has [[queue]], [[topic]], [[group]] and [[grant]] tables.")
    private Path file;

    @Option(names = "--dry-run", description = "Print what would change, and change nothing.")
    private boolean dryRun;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Work on the data folder of a server that is stopped. This needs no login.")
    private @Nullable Path data;

    @Override
    public Integer call() {
        Declarations declarations = checking(() -> Declarations.read(Section.read(file)));
        return main.withClient(data, client -> {
            Plan plan = checking(() -> declarations.plan(client));
            declarations.notesOnUnread().forEach(main.terminal::note);
            if (dryRun) {
                plan.changes().forEach(change -> main.report(change.sentence(false), change.json(false)));
            } else {
                plan.apply(this::report);
            }
            if (plan.changes().isEmpty() && !main.json) {
                main.terminal.println(
                        declarations.isEmpty() ? "The file declares nothing." : "Everything is as declared already.");
            }
            return Main.DONE;
        });
    }

    private void report(Change change) {
        main.reportChange(change.sentence(true), change.json(true));
    }

    private static <T> T checking(Supplier<T> check) {
        try {
            return check.get();
        } catch (LannerException failure) {
            throw Main.advised(failure, "Nothing was changed.");
        }
    }
}
