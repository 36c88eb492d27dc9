package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.LannerException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SectionTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void fileFromAWindowsEditorReadsTheSame(String charset) throws IOException {
        String text = "\uFEFF# Café\r\nlabel = \"\"\"\r\nCafé\r\nnoir\"\"\"\r\n\r\nwrong = 1\r\n";

        Section root = read(text, Charset.forName(charset));

        assertThat(root.text("label")).isEqualTo("Café\nnoir");
        assertThatThrownBy(() -> root.only("label")).hasMessageContaining("a.toml, line 6:");
    }

    @Test
    void legacyEncodingIsRefusedAtItsLine() {
        assertThatThrownBy(() -> read("a = 1\nlabel = 'Café'\n", ISO_8859_1))
                .hasMessageContainingAll("line 2", "as UTF-8");
    }

    /** Some of these are not valid TOML. The others are, with a tab or a line break in place of a backslash. */
    @ParameterizedTest
    @ValueSource(strings = {"C:\\data", "C:\\Users\\ann", "C:\\temp\\new", "..\\backup", "D:\\x64", "\\\\nas\\temp"})
    void windowsPathBetweenDoubleQuotesNamesTheCause(String path) {
        assertThatThrownBy(() -> read("\ndata = \"" + path + "\"", UTF_8).path("data"))
                .hasMessageContainingAll("line 2", "backslash", "single quotes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            delay = 30s        | between quotes
            name = “orders”    | curly quotes
            name\u00A0= 1      | no-break space
            """)
    void commonSlipsInTheSyntaxAreExplained(String line, String cause) {
        assertThatThrownBy(() -> read("a = 1\n" + line + "\nb = 2\n", UTF_8)).hasMessageContainingAll("line 2", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"max-retry-dealy", "max_retry_delay", "maxRetryDelay", "MAX-RETRY-DELAY"})
    void unknownKeyNamesItsLineAndTheNearestKey(String key) throws IOException {
        Section table = read("[[queue]]\n[[queue]]\n\n" + key + " = 1", UTF_8)
                .sections("queue")
                .get(1);

        assertThatThrownBy(() -> table.only("retry-delay", "max-retry-delay"))
                .hasMessageContainingAll("a.toml, line 4", key, "Did you mean 'max-retry-delay'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topic = [{name = 'rpcies', ]\n[[group]]\nname = 'shops'\nmembers'={name = 'rpcies',  ['ann']\n",
                "[[wt#^\nwho '\nzs"
            })
    void mistakeThatTripsTheParserIsRefusedLikeAnyOther(String text) {
        assertThatThrownBy(() -> read(text, UTF_8))
                .isInstanceOf(LannerException.class)
                .hasMessageContaining("a.toml");
    }

    @Test
    void relativePathStartsAtTheFile() throws IOException {
        assertThat(read("data = 'store'", UTF_8).path("data")).isEqualTo(folder.resolve("store"));
    }

    private Section read(String text, Charset charset) throws IOException {
        return Section.read(Files.writeString(folder.resolve("a.toml"), text, charset));
    }
}
