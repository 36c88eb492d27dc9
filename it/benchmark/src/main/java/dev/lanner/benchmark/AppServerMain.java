package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.LINK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.provider.Site;
import dev.lanner.benchmark.row.Row;
import dev.lanner.servers.AppServer;
import dev.lanner.servers.WildFly;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the client's place: runs beans in a fresh server. Its arguments are the site's, then the server's JVM options. */
public final class AppServerMain {
    private static final String PACKAGE = "dev/lanner/benchmark/";
    private static final List<String> BEAN_QUEUES = List.of("plain", "transacted");
    private static final String OBJECT_STORE =
            "<object-store path=\"tx-object-store\" relative-to=\"jboss.server.data.dir\"/>";

    private static final Pattern IN_APPLICATION = Pattern.compile("(bean|load|row)/.+");

    private final Site site;
    private final List<String> jvmOptions;
    private @Nullable AppServer running;

    private AppServerMain(Site site, List<String> jvmOptions) {
        this.site = site;
        this.jvmOptions = jvmOptions;
    }

    public static void main(String[] arguments) {
        var site = Site.parse(arguments);
        List<String> options = List.of(arguments).subList(site.arguments().size(), arguments.length);
        Signals.serve(new AppServerMain(site, options)::run);
    }

    private void run(Row row) throws IOException {
        AppServer server = running == null ? start(row) : running;
        running = server;
        try {
            String sample = "";
            while (sample.isEmpty()) {
                sample = server.get("/benchmark/run?row=" + URLEncoder.encode(row.toString(), UTF_8));
            }
            Signals.report(Sample.parse(sample));
        } catch (IOException e) {
            System.err.println(server.log());
            throw e;
        }
    }

    /** The benchmark ends the server along with this process. */
    private AppServer start(Row row) throws IOException {
        AppServer server = site.provider() == Provider.LANNER ? withLanner(row.text(LINK)) : withArtemis();
        server.jvmOptions.removeIf(option -> option.startsWith("-XX:")); // Those that favour a quick start.
        server.jvmOptions.addAll(jvmOptions);
        try {
            server.start();
            server.deploy(application());
        } catch (IOException | RuntimeException e) {
            System.err.println(server.log()); // Its folder is about to be deleted.
            throw e;
        }
        return server;
    }

    private AppServer withLanner(String kind) throws IOException {
        AppServer server = AppServer.install(kind, site.store());
        var options = new ArrayList<>(List.of("--default", "--port", String.valueOf(site.port())));
        BEAN_QUEUES.forEach(queue -> options.addAll(List.of("--queue", queue)));
        server.setUp(options.toArray(String[]::new)).orThrow();
        if (kind.equals("payara")) {
            replace(server.configuration(), "<jvm-options>-Xmx512m</jvm-options>", ""); // It would overrule ours.
        }
        return server;
    }

    /** Tuned as the standalone Artemis is. It would also page to disk at 10 MiB, which that one does not. */
    private AppServer withArtemis() throws IOException {
        var server = new WildFly(site.store(), "standalone-full.xml");
        Path file = server.configuration();
        replace(file, "<security elytron-domain=\"ApplicationDomain\"/>", """
                <security enabled="false" elytron-domain="ApplicationDomain"/>
                <journal type="NIO" buffer-timeout="20000" min-files="10" pool-files="40"/>""");
        replace(file, "max-size-bytes=\"10485760\"", "max-size-bytes=\"-1\"");
        replace(file, "<pooled-connection-factory ", "<pooled-connection-factory producer-window-size=\"-1\" ");
        // The transaction log that Lanner's set-up script chooses.
        replace(file, OBJECT_STORE, OBJECT_STORE + "<use-journal-store/>");
        server.jvmOptions.add("-DHornetqJournalEnvironmentBean.bufferFlushesPerSecond=4000");
        for (String queue : BEAN_QUEUES) {
            String entry = "<jms-queue name=\"%s\" entries=\"java:/jms/queue/%s\"/>".formatted(queue, queue);
            replace(file, "<jms-queue name=\"DLQ\"", entry + "<jms-queue name=\"DLQ\"");
        }
        return server;
    }

    private static void replace(Path file, String before, String after) throws IOException {
        String text = Files.readString(file);
        if (!text.contains(before)) {
            throw new IOException("The server cannot be tuned, because " + file + " lacks " + before);
        }
        Files.writeString(file, text.replace(before, after));
    }

    private Path application() throws IOException {
        Path war = site.folder().resolve("benchmark.war");
        Path classes = Jvms.TARGET.resolve("classes").resolve(PACKAGE);
        try (FileSystem archive = FileSystems.newFileSystem(war, Map.of("create", true));
                Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(each -> IN_APPLICATION
                            .matcher(classes.relativize(each).toString())
                            .matches())
                    .toList()) {
                Path copy = archive.getPath("WEB-INF/classes", PACKAGE + classes.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return war;
    }
}
