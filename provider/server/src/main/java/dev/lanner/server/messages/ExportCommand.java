package dev.lanner.server.messages;

import static java.util.Objects.requireNonNull;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.file.DurableFiles;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Choice;
import dev.lanner.operations.Export;
import dev.lanner.operations.Tally;
import dev.lanner.operations.Watcher;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.Progress;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Terminal;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "export",
        description = "Writes a queue's messages as JSON Lines, delayed and held ones too. It takes none.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ExportCommand implements Callable<Integer> {
    private static final int BUFFER_BYTES = 64 * 1024;

    @ParentCommand
    private RootCommand root;

    @Parameters(index = "0", paramLabel = "QUEUE")
    private String name;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FILE",
            description = "A new file, which appears once it is whole. Default: standard output.")
    private @Nullable Path file;

    @Mixin
    private Filter filter;

    private interface Writer {
        Tally write(OutputStream out, Watcher watcher) throws IOException;
    }

    @Override
    public Integer call() {
        QueueName queue = QueueName.parse(name);
        Choice choice = filter.choice();
        return root.manager().whereQueueIs(queue, (client, there) -> {
            Writer writer = (out, watcher) ->
                    Export.run(client, there, choice, new BufferedOutputStream(out, BUFFER_BYTES), watcher);
            Tally tally;
            if (file == null || file.toString().equals("-")) {
                tally = print(writer);
                root.terminal.note(TallyFormat.summary("Exported", tally, queue));
            } else {
                tally = save(writer, file);
                root.report(TallyFormat.summary("Exported", tally, queue), tally.fields());
            }
            TallyFormat.noteSkips(tally, root.terminal);
            return tally.foundNone() && filter.isGiven()
                    ? ExitCode.NO_MESSAGE
                    : tally.skipped() > 0 ? ExitCode.SOME_LEFT : ExitCode.DONE;
        });
    }

    private Tally print(Writer writer) {
        Terminal terminal = root.terminal;
        try (Progress progress = terminal.progress("Exporting")) {
            return terminal.outIsScreen()
                    ? writer.write(new ScreenLines(terminal), Watcher.NONE)
                    : writer.write(terminal.out(), progress.watcher());
        } catch (IOException e) {
            throw new LannerException(
                    ErrorCode.CLOSED,
                    "Cannot write to standard output: %s. The export is incomplete, and the queue is as it was."
                            .formatted(e.getMessage()),
                    e);
        } catch (LannerException failure) {
            throw Failures.advised(failure, "The export is incomplete.");
        }
    }

    /** A file that was cut short would look whole, and someone may purge the queue on the strength of it. */
    private Tally save(Writer writer, Path to) {
        if (Files.exists(to)) {
            throw Failures.invalid("%s exists already, and may be the only copy of its messages. Name a new file"
                    .formatted(Quoted.of(to.toString())));
        }
        try (Progress progress = root.terminal.progress("Exporting")) {
            Path folder = requireNonNull(to.toAbsolutePath().getParent());
            Path part = Files.createTempFile(folder, "lanner-export-", ".part");
            part.toFile().deleteOnExit();
            Tally tally;
            try (OutputStream out = Files.newOutputStream(part)) {
                tally = writer.write(out, progress.watcher());
            }
            DurableFiles.flush(part);
            Files.move(part, to);
            flushName(to);
            return tally;
        } catch (LannerException failure) {
            throw Failures.advised(failure, "No file was written.");
        } catch (IOException e) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot write %s: %s. Nothing was exported."
                            .formatted(Quoted.of(to.toString()), FileErrors.cause(e)),
                    e);
        }
    }

    /** Until this, a power cut can undo the rename and keep a later purge. */
    private static void flushName(Path file) throws IOException {
        try {
            DurableFiles.flushName(file);
        } catch (IOException e) {
            Files.delete(file);
            throw e;
        }
    }

    /** Passes on whole lines, so that the terminal never gets half of a character to make harmless. */
    private static final class ScreenLines extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private final Terminal terminal;

        ScreenLines(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public void write(int next) {
            line.write(next);
            if (next == '\n') {
                terminal.write(line.toByteArray());
                line.reset();
            }
        }

        @Override
        public void write(byte[] bytes, int from, int count) {
            for (int at = from; at < from + count; at++) {
                write(bytes[at]);
            }
        }
    }
}
