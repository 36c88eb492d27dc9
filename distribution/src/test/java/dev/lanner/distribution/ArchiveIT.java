package dev.lanner.distribution;

import static dev.lanner.distribution.Finished.outputOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.server.settings.ServerSettings;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked into a folder with spaces in its name and run through a link, as an operator would. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
    private static final String NAME = "lanner-" + System.getProperty("lanner.version");
    private static final Path JDK = Path.of(System.getProperty("java.home"));

    @TempDir
    static Path installed;

    private static Path home;
    private static Path link;

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin:/bin"));

    @BeforeAll
    static void unpack() throws Exception {
        Path parent = Files.createDirectory(installed.resolve("my programs"));
        outputOf(new ProcessBuilder("tar", "xzf", "target/" + NAME + ".tar.gz", "-C", parent.toString()));
        home = parent.resolve(NAME);
        link = Files.createSymbolicLink(installed.resolve("lanner"), installed.relativize(home.resolve("bin/lanner")));
    }

    @Test
    void servesWithOnlyTheDocumentedModulesAndStopsCleanlyOnSigterm() throws Exception {
        useOnly(find("--add-modules (\\S+)", home.resolve("docs/install.md")).get(0));
        Path data = folder.resolve("my data");
        environment.putAll(Map.of("LANNER_PORT", "0", "LANNER_HTTP_PORT", "0", "LANNER_TLS", "true"));
        Path log = folder.resolve("server.log");
        Process server = lanner("server", "--config", home + "/conf/lanner.toml", "--data", data.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !server.isAlive() || Files.readString(log).contains("explorer is at"));
            assertThat(log).content().contains("ready", "explorer is at");
            String url = find("(lanners://\\S+),", log).get(0) + "&createQueues=true";
            environment.put("LANNER_URL", url);
            outputOf(lanner("send", "orders", "two teas *"));
            assertThat(outputOf(lanner("receive", "orders"))).contains("two teas *");
            checkHttp(find("(https://[^/]+)/", log).get(0), data);

            try (var factory = new LannerConnectionFactory(url);
                    JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
                var orders = context.createQueue("orders");
                context.createProducer().send(orders, "a scone").send(orders, "the bill");
                context.commit();
                assertThat(context.createConsumer(orders).receiveBody(String.class, 60_000))
                        .isEqualTo("a scone");
                context.commit();

                server.destroy();
                assertThat(find("(?m)^SuccessExitStatus=(\\d+)$", home.resolve("conf/lanner.service")))
                        .contains(String.valueOf(server.waitFor()));
            }
        } finally {
            server.destroyForcibly().waitFor();
        }
        assertThat(log).content().doesNotContain("WARNING", "SEVERE", "Exception");
        // After a crash, the message that an attached consumer would have had next comes back flagged.
        try (var factory = new LannerConnectionFactory("lanner:embedded:" + data);
                JMSContext context = factory.createContext()) {
            Message next = context.createConsumer(context.createQueue("orders")).receive(60_000);
            assertThat(next.getBody(String.class)).isEqualTo("the bill");
            assertThat(next.getJMSRedelivered()).isFalse();
        }
    }

    @Test
    void everyLineThatTheExampleOffersIsValid() throws Exception {
        String example = Files.readString(home.resolve("conf/lanner.toml")).replaceAll("(?m)^#(?=\\S)", "");
        Path file = Files.writeString(folder.resolve("lanner.toml"), example);
        assertThat(new ServerSettings(Map.of("--config", file.toString()), Map.of()).name())
                .isEqualTo("hq");
        environment.put("JAVA_HOME", JDK.toString());
        assertThat(outputOf(lanner("apply", file.toString(), "--url", "lanner:memory:example")))
                .contains("orders", "shops");
    }

    @Test
    void javaHomeWithoutJavaIsNamed() throws Exception {
        environment.put("JAVA_HOME", folder.toString());
        Finished refused = Finished.run(lanner("--help"));
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.output()).contains(folder.toString(), "Java 17");
    }

    @Test
    void pathWithoutJavaSaysWhatToInstall() throws Exception {
        environment.put("PATH", folder.toString());
        Finished refused = Finished.run(lanner("--help"));
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.output()).contains("Install Java 17");
    }

    @Test
    void java8CanLoadTheClassThatRefusesIt() throws Exception {
        try (var jar = new JarFile(home.resolve("lib/lanner.jar").toFile())) {
            String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
            byte[] header = jar.getInputStream(jar.getEntry(main.replace('.', '/') + ".class"))
                    .readNBytes(8);
            assertThat(ByteBuffer.wrap(header).getShort(6)).isEqualTo((short) 52);
        }
    }

    @Test
    void jarLeavesAnApplicationItsOwnLoggingAndJndi() throws Exception {
        try (var jar = new JarFile(home.resolve("lib/lanner.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .noneMatch(name -> name.matches("jndi.properties|org/slf4j/.*|META-INF/services/org.slf4j.*"));
        }
    }

    @Test
    void zipHasTheSameFilesAndAScriptWithWindowsLineEnds() throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("target", NAME + ".zip"))) {
            assertThat(files(zip.getPath(NAME)))
                    .isEqualTo(files(home))
                    .contains("adapter/lanner.rar", "adapter/SetUp.java", "Containerfile");
            assertThat(Files.readString(zip.getPath(NAME, "bin/lanner.cmd")))
                    .contains("\r\n")
                    .doesNotContainPattern("(?<!\r)\n");
        }
    }

    @Test
    void noticesNameEveryLibraryAndLinkToTheirTexts() throws Exception {
        Path notices = home.resolve("licenses/README.md");
        List<String> named = find("`([a-z0-9.]+)`", notices);
        assertThat(find("(?m)^ +([\\w.-]+):", home.resolve("licenses/libraries.txt")))
                .isNotEmpty()
                .allSatisfy(group -> assertThat(named).as(group).anyMatch(group::startsWith));
        assertThat(find("]\\(([^#)]+)\\)", notices))
                .isNotEmpty()
                .allSatisfy(text -> assertThat(notices.resolveSibling(text)).isNotEmptyFile());
    }

    /** Reaches each library of which the jar keeps only a part. */
    private static void checkHttp(String root, Path data) throws Exception {
        SSLContext tls = SSLContext.getInstance("TLS");
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        String pem = find("(?s)(-----BEGIN CERTIFICATE.*?END CERTIFICATE-----)", data.resolve("tls.pem"))
                .get(0);
        trusted.setCertificateEntry(
                "server",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8))));
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        tls.init(null, trust.getTrustManagers(), null);
        String token = Files.readString(data.resolve("http.token")).strip();
        Map<String, String> pages = Map.of(
                "/health", "up",
                "/api/queues", "orders",
                "/metrics", "orders",
                "/", "uPlot.min.css",
                "/webjars/uplot/dist/uPlot.min.css", "uplot",
                "/webjars/uplot/dist/uPlot.esm.js", "export");
        for (Map.Entry<String, String> page : pages.entrySet()) {
            var call = (HttpsURLConnection)
                    URI.create(root + page.getKey()).toURL().openConnection();
            call.setSSLSocketFactory(tls.getSocketFactory());
            call.setHostnameVerifier(ArchiveIT::isPinnedNotNamed);
            call.setRequestProperty("Authorization", "Bearer " + token);
            try (var body = call.getInputStream()) {
                assertThat(new String(body.readAllBytes(), UTF_8))
                        .as(page.getKey())
                        .contains(page.getValue());
            }
        }
    }

    /** The server's own certificate names no host. It is the only one that is trusted. */
    private static boolean isPinnedNotNamed(String host, SSLSession session) {
        return host.equals("localhost") && session.isValid();
    }

    /** Some builds of the JDK leave out the files that jlink needs. */
    private void useOnly(String modules) throws Exception {
        if (Files.isDirectory(JDK.resolve("jmods"))) {
            String jre = folder.resolve("a jre").toString();
            outputOf(new ProcessBuilder(
                    JDK + "/bin/jlink", "-J-XX:TieredStopAtLevel=1", "--output", jre, "--add-modules", modules));
            environment.put("JAVA_HOME", jre);
        } else {
            environment.putAll(Map.of("JAVA_HOME", JDK.toString(), "JAVA_OPTS", "--limit-modules " + modules));
        }
    }

    private ProcessBuilder lanner(String... arguments) {
        var builder = new ProcessBuilder(link.toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    /** The first group of each match. */
    private static List<String> find(String regex, Path file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> files(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> root.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }
}
