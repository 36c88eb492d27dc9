package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.server.cli.ExitCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BulkCommandsTest extends CommandFixture {
    @TempDir
    Path folder;

    @Test
    void messagesAreMovedRetriedAndDeletedByEachKindOfChoice() throws IOException {
        String id = ok("send", "orders", "a").strip();
        ok("send", "orders", "b", "--correlation-id", "it's");
        ok("send", "orders", "c", "--property", "region=north");
        ok("send", "orders", "d", "--delay", "1h");

        assertThat(ok("move", "orders", "orders;poison", "--all")).isEqualTo("Moved 4 messages from 'orders'.\n");
        assertThat(json("retry", "orders;poison", "--correlation-id", "it's")).containsEntry("done", 1);
        ok("retry", "orders;poison", "--id", id);
        ok("delete", "orders;poison", "--selector", "region = 'north'");
        assertThat(ok("peek", "orders", "-n", "9")).isEqualTo("b\na\n");

        String delayed =
                json("peek", "orders;poison", "--any-state").get("lookupId").toString();
        assertThat(run(out, "delete", "orders;poison", "--lookup-id", delayed + ",7"))
                .isEqualTo(ExitCode.SOME_LEFT);
        assertThat(out.toString(UTF_8)).isEqualTo("Deleted 1 message from 'orders;poison'. Left out: 1.\n");
        assertThat(err.toString(UTF_8)).startsWith("1 message (lookup id 7): No message has");
        assertThat(run(out, "delete", "orders;poison", "--lookup-id", delayed)).isEqualTo(ExitCode.NO_MESSAGE);
    }

    @Test
    void nothingGoesUnlessTheMessagesAreChosen() {
        ok("send", "orders", "a");

        assertThat(failure("delete", "orders")).contains("Say which messages");
        assertThat(failure("delete", "orders", "--selector", " ")).contains("Say which messages");
        assertThat(failure("delete", "orders", "--all", "--selector", "a = 1")).contains("not both");
        assertThat(failure("delete", "orders", "--al")).contains("Did you mean '--all'?");
        assertThat(ok("peek", "orders")).isEqualTo("a\n");
    }

    @Test
    void anExportIsImportedOnceFromAFileOrAPipe() throws IOException {
        ok("send", "orders", "thé");
        ok("queue", "create", "copy");
        String file = folder.resolve("orders.jsonl").toString();

        assertThat(ok("export", "orders", file)).isEqualTo("Exported 1 message from 'orders'.\n");
        assertThat(failure("export", "orders", file)).contains("exists already");
        input = ok("export", "orders").getBytes(UTF_8);
        assertThat(Path.of(file)).hasBinaryContent(input);

        assertThat(ok("import", "copy", file)).isEqualTo("Imported 1 message into 'copy'.\n");
        assertThat(ok("import", "copy", "-")).contains("already been imported", "--again");
        assertThat(json("import", "copy", file, "--again")).isEqualTo(Map.of("imported", 1, "earlier", 0, "total", 1));
        assertThat(ok("peek", "copy", "-n", "9")).isEqualTo("thé\nthé\n");
        assertThat(failure("import", "copy", file + "x")).contains("no such file");
    }

    @Test
    void anExportThatCannotBeWrittenFails() throws IOException {
        ok("send", "orders", "a");
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();

        assertThat(run(closed, "export", "orders")).isEqualTo(ExitCode.FAILED);
        assertThat(err.toString(UTF_8)).contains("incomplete");
    }

    @Test
    void anExportCannotSendControlCodesToATerminal() {
        ok("send", "orders", "a\u001b[2J\u009b", "--label", "\u202ebad");
        interactive = true;

        assertThat(ok("export", "orders")).contains("a\\u001B[2J\\x9b", "\\u202ebad");
    }
}
