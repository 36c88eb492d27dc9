package dev.lanner.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScreenTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final PrintStream err = new PrintStream(screen, true, UTF_8);

    @Test
    void aTableStaysAlignedWithWideCharactersAndLineBreaks() {
        String table = Table.of(
                List.of("NAME", "N", "LAST"), Stream.of(List.of("注文書", 5, "a\nb"), List.of("e\u0301", 120, "\u001b")));

        assertThat(table.lines()).containsExactly("NAME      N  LAST", "注文書    5  a b", "e\u0301       120  \\x1b");
    }

    @Test
    void aBarAppearsOnlyForLongWorkAndIsWipedAfterwards() {
        var now = new AtomicLong();
        try (var progress = new Progress(err, "Moving", now::get)) {
            progress.show(1, 100);
            assertThat(screen.size()).isZero();

            now.set(Duration.ofSeconds(10).toNanos());
            progress.show(25, 100);
            progress.show(26, 100);
            assertThat(screen.toString(UTF_8)).isEqualTo("\rMoving [######------------------]  25%, 30s left");
            screen.reset();
        }
        assertThat(screen.toString(UTF_8)).matches("\r {48}\r");
    }
}
