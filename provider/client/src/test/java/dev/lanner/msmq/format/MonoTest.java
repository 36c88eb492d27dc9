package dev.lanner.msmq.format;

import static dev.lanner.msmq.format.Samples.LINE;
import static dev.lanner.msmq.format.Samples.assertReads;
import static dev.lanner.msmq.format.Samples.assertRefused;
import static dev.lanner.msmq.format.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.format.Samples.Line;
import dev.lanner.msmq.format.Samples.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Exchanges bodies with Mono's own formatters, through Peer.cs. */
@EnabledIfSystemProperty(named = "mono", matches = "true", disabledReason = "Needs the Maven profile mono")
class MonoTest {
    private static final MessageFormatter XML = new XmlMessageFormatter(Line.class).withPascalCase();
    private static final MessageFormatter BINARY = new BinaryMessageFormatter();

    @TempDir
    static Path folder;

    @BeforeAll
    static void exchange() throws Exception {
        for (Sample sample : Samples.xml()) {
            save("xml-" + sample + ".java", XML.write(sample.written()));
        }
        for (Sample sample : Samples.binary()) {
            save("binary-" + sample + ".java", BINARY.write(sample.written()));
        }
        save("return.java", XML.write("a\r\nb\rc"));
        save("camel.java", new XmlMessageFormatter().write(LINE));
        try (var source = MonoTest.class.getResourceAsStream("Peer.cs")) {
            Files.copy(source, folder.resolve("Peer.cs"));
        }
        run("mcs", "-codepage:utf8", "-r:System.Messaging", "Peer.cs");
        run("mono", "Peer.exe", ".");
    }

    @ParameterizedTest
    @MethodSource("dev.lanner.msmq.format.Samples#xml")
    void readsMonosXml(Sample sample) throws IOException {
        assertReads(XML, load(0, "xml-" + sample + ".mono"), sample);
    }

    @ParameterizedTest
    @MethodSource("dev.lanner.msmq.format.Samples#xml")
    void monoReadsOurXmlAsItsOwnValue(Sample sample) throws IOException {
        assertThat(text(load(0, "xml-" + sample + ".echo"))).isEqualTo(text(load(0, "xml-" + sample + ".mono")));
    }

    @ParameterizedTest
    @MethodSource("dev.lanner.msmq.format.Samples#binary")
    void readsMonosBinary(Sample sample) throws IOException {
        assertThat(BINARY.read(load(768, "binary-" + sample + ".mono"), Object.class))
                .isEqualTo(sample.read());
    }

    @ParameterizedTest
    @MethodSource("dev.lanner.msmq.format.Samples#binary")
    void ourBinaryIsMonosByteForByteAndMonoReadsIt(Sample sample) throws IOException {
        assertThat(BINARY.write(sample.written()).bytes())
                .isEqualTo(load(768, "binary-" + sample + ".mono").bytes())
                .isEqualTo(load(768, "binary-" + sample + ".echo").bytes());
    }

    @Test
    void monosObjectsStayBytes() throws IOException {
        FormattedBody body = load(768, "objects.mono");
        assertThat(BINARY.read(body, Object.class)).isEqualTo(body.bytes());
    }

    @Test
    void carriageReturnsReachMono() throws IOException {
        assertThat(BINARY.read(load(768, "return.echo"), String.class)).isEqualTo("a\r\nb\rc");
    }

    @Test
    void monosBareLineEndsReadAsLineFeeds() throws IOException {
        FormattedBody body = load(0, "return.mono");
        assertThat(text(body)).contains("a\r\nb");
        assertThat(XML.read(body, String.class)).isEqualTo("a\nb");
    }

    @Test
    void monoLosesADurationInXmlSoNoneIsWritten() throws IOException {
        assertThat(text(load(0, "duration.mono"))).containsPattern("<TimeSpan[^>]*/>");
        assertRefused(() -> XML.write(Duration.ofHours(1)), "no form for java.time.Duration");
    }

    @Test
    void monoSilentlySkipsMembersInAnotherLetterCase() throws IOException {
        assertThat(XML.read(load(0, "camel.echo"), Line.class)).isEqualTo(new Line(null, 0));
    }

    private static void save(String file, FormattedBody body) throws IOException {
        Files.write(folder.resolve(file), body.bytes());
    }

    private static FormattedBody load(int bodyType, String file) throws IOException {
        return new FormattedBody(bodyType, Files.readAllBytes(folder.resolve(file)));
    }

    private static void run(String... command) throws Exception {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(50, TimeUnit.SECONDS))
                    .as("%s ends", command[0])
                    .isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
