package dev.lanner.server.messages;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Import;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.Progress;
import dev.lanner.server.cli.RootCommand;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "import",
        description = "Sends the messages of a JSON Lines file, once it has checked every line.",
        footer = {
            "%nA line is what 'export' writes, or as little as {\"body\":\"two teas\"}.",
            "After any interruption, run it again with the same file and user: it goes on without copies."
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ImportCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Parameters(index = "0", paramLabel = "QUEUE", description = "A queue, QUEUE@PEER or topic:NAME.")
    private String name;

    @Parameters(index = "1", paramLabel = "FILE", description = "Or - for standard input.")
    private Path file;

    @Option(names = "--again", description = "Import it once more, if it has been imported before.")
    private boolean again;

    @Override
    public Integer call() {
        QueueName queue = QueueName.parse(name);
        return root.manager().withClient(client -> {
            Import.Result result;
            try (Progress progress = root.terminal.progress("Checking")) {
                result = Import.run(client, queue, regularFile(), again, progress.watcher(), (done, skipped, total) -> {
                    progress.step("Importing");
                    return progress.watcher().goesOn(done, skipped, total);
                });
            } catch (IOException e) {
                throw new LannerException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Cannot read %s: %s.".formatted(Quoted.of(file.toString()), FileErrors.cause(e)),
                        e);
            } catch (LannerException failure) {
                // With --again, a last commit that went unanswered would be taken for an earlier import.
                throw again && failure.code() == ErrorCode.OUTCOME_UNKNOWN
                        ? Failures.advised(failure, "Leave out --again then.")
                        : failure;
            }
            return root.reportChange(
                    summary(result, queue),
                    Map.of("imported", result.imported(), "earlier", result.earlier(), "total", result.total()));
        });
    }

    /** A pipe can be read only once, so it is copied to a file that only this user can read. */
    private Path regularFile() throws IOException {
        boolean isInput = file.toString().equals("-");
        if (!isInput && Files.isRegularFile(file)) {
            return file;
        }
        try (InputStream in = isInput ? root.terminal.in() : Files.newInputStream(file)) {
            Path copy = Files.createTempFile("lanner-import-", ".jsonl");
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return copy;
        }
    }

    private static String summary(Import.Result result, QueueName queue) {
        if (result.imported() == 0 && result.total() > 0) {
            return "This file has already been imported into '%s', so nothing was sent. To send its %s once more, add --again."
                    .formatted(queue, TallyFormat.messages(result.total()));
        }
        return "Imported %s into '%s'.%s"
                .formatted(
                        TallyFormat.messages(result.imported()),
                        queue,
                        result.earlier() == 0
                                ? ""
                                : " An earlier run had imported the first " + result.earlier() + ".");
    }
}
