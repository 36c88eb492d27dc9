package dev.lanner.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged server in a process of its own, on loopback. It comes back on the same HTTP port. */
final class Server implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("ready at (lanner://localhost:\\d+)");
    private static final Pattern LINK = Pattern.compile("http://localhost:(\\d+)/?(#token=[\\w-]+)?");

    private final Path folder;
    private final Map<String, String> environment;
    private final List<String> options;
    private Process process;
    private String httpPort = "0";

    Server(Path folder, Map<String, String> environment, String... options) throws IOException {
        this.folder = folder;
        this.environment = environment;
        this.options = List.of(options);
        start();
    }

    void start() throws IOException {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-jar",
                Path.of("../../provider/server/target/lanner.jar").toString(),
                "server",
                "--data=" + folder.resolve("data"),
                "--port=0",
                "--http-port=" + httpPort);
        builder.command().addAll(options);
        builder.environment().putAll(environment);
        process = builder.redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile())
                .start();
        try {
            Browser.eventually(() -> assertThat(log()).containsPattern(URL).containsPattern(LINK));
        } catch (RuntimeException notReady) {
            close();
            throw notReady;
        }
        httpPort = printed(LINK).group(1);
    }

    String url() throws IOException {
        return printed(URL).group(1);
    }

    /** As it was printed: with a token while there are no users. */
    String link() throws IOException {
        return printed(LINK).group();
    }

    String page(String route) {
        return "http://localhost:" + httpPort + "/#/" + route;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private Matcher printed(Pattern pattern) throws IOException {
        Matcher matcher = pattern.matcher(log());
        assertThat(matcher.find()).isTrue();
        return matcher;
    }

    private String log() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("server.log")), UTF_8);
    }
}
