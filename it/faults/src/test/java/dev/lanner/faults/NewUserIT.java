package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new user meets, with the packaged jar. */
class NewUserIT {
    @TempDir
    Path folder;

    @Test
    void readmeProgramRunsAgainstTheServer() throws Exception {
        String program = Files.readString(Jar.ROOT.resolve("samples/Hello.java"));
        try (var server = new ServerProcess(folder)) {
            Path source = Files.writeString(
                    folder.resolve("Hello.java"), program.replace("18010", String.valueOf(server.port())));
            Jar.Result result = Jar.run(Jar.java("-cp", Jar.FILE, source.toString()));
            assertThat(result.output().lines()).containsExactly("Hello, Lanner");
        }
    }

    @Test
    void secondServerOnAFolderNamesTheFirst() throws Exception {
        try (var server = new ServerProcess(folder)) {
            Jar.Result result =
                    Jar.run(Jar.java("-jar", Jar.FILE, "server", "--data", server.data.toString(), "--port", "0"));
            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.output()).hasLineCount(1).contains(String.valueOf(server.pid()));
        }
    }

    @Test
    void secondServerOnAPortSaysSo() throws Exception {
        try (var server = new ServerProcess(folder)) {
            String port = String.valueOf(server.port());
            Jar.Result result = Jar.run(Jar.java(
                    "-jar",
                    Jar.FILE,
                    "server",
                    "--data",
                    folder.resolve("other").toString(),
                    "--port",
                    port));
            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.output()).hasLineCount(1).contains("port " + port);
        }
    }

    @Test
    void embeddedProgramThatHaltsRepeatsNoMessageThatItHadReceived() throws Exception {
        String url = "lanner:embedded:" + folder.resolve("data") + "?createQueues=true";
        Path source = Files.writeString(folder.resolve("Halts.java"), """
                public class Halts {
                    public static void main(String[] args) {
                        var context = new dev.lanner.jms.LannerConnectionFactory(args[0]).createContext();
                        var queue = context.createQueue("q");
                        for (int n = 0; n < 500; n++) context.createProducer().send(queue, "" + n);
                        var consumer = context.createConsumer(queue);
                        for (int n = 0; n < 300; n++) consumer.receive();
                        Runtime.getRuntime().halt(0);
                    }
                }""");
        assertThat(Jar.run(Jar.java("-cp", Jar.FILE, source.toString(), url))).isEqualTo(new Jar.Result(0, ""));

        try (var factory = new LannerConnectionFactory(url);
                var context = factory.createContext()) {
            var consumer = context.createConsumer(context.createQueue("q"));
            assertThat(Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                            .takeWhile(Objects::nonNull))
                    .isEqualTo(
                            IntStream.range(300, 500).mapToObj(String::valueOf).toList());
        }
    }
}
