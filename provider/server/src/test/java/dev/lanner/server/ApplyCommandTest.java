package dev.lanner.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplyCommandTest extends CommandFixture {
    @TempDir
    private Path folder;

    @Test
    void dryRunPrintsWhatARunThenDoesAndMessagesStay() throws IOException {
        String file = write("[[queue]]\nname = 'orders'\nmax-attempts = 3\n[[queue]]\nname = 'replies'");
        ok("send", "orders", "tea");

        assertThat(ok("apply", file, "--dry-run"))
                .isEqualTo("Would change queue 'orders': max-attempts 2 -> 3.\nWould create queue 'replies'.\n");
        assertThat(ok("apply", file))
                .isEqualTo("Changed queue 'orders': max-attempts 2 -> 3.\nCreated queue 'replies'.\n");
        assertThat(ok("apply", file)).isEqualTo("Everything is as declared already.\n");
        assertThat(json("queue", "show", "orders")).containsEntry("messages", 1).containsEntry("maxAttempts", 3);
    }

    @Test
    void jsonHasALineForEachChangeAndNoneForNone() throws IOException {
        String file = write("[[queue]]\nname = 'orders'\njournal = true");

        assertThat(json("apply", file))
                .containsEntry("action", "change")
                .containsEntry("details", List.of("journal false -> true"));
        assertThat(ok("apply", file, "--json")).isEmpty();
    }

    @Test
    void changeOfKindIsRefusedBeforeAnyChange() throws IOException {
        String file = write("[[queue]]\nname = 'replies'\n[[queue]]\nname = 'orders'\nkind = 'transactional'");

        assertThat(failure("apply", file)).contains("line 5", "fixed at creation", "Nothing was changed.");
        assertThat(ok("queue", "list")).doesNotContain("replies");
    }

    @Test
    void examplesOfThePageApply() throws IOException {
        addUsers();
        List<String> examples = Pattern.compile("(?s)```toml\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/settings.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        ok("queue", "delete", "orders");

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            ok("apply", write(example));
        }
        assertThat(ok("rights", "orders")).contains("shops");
    }

    private String write(String text) throws IOException {
        return Files.writeString(folder.resolve("queues.toml"), text).toString();
    }
}
