package dev.lanner.benchmark;

import dev.lanner.benchmark.load.Timing;
import dev.lanner.servers.AppServer;
import dev.lanner.servers.WildFly;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes the client's place: runs a bean in a fresh WildFly. Its arguments are the job's, then WildFly's JVM options. */
public final class WildFlyMain {
    private static final String PACKAGE = "dev/lanner/benchmark/";

    private final Assignment job;

    private WildFlyMain(Assignment job) {
        this.job = job;
    }

    public static void main(String[] arguments) {
        var job = Assignment.parse(arguments);
        List<String> options = List.of(arguments).subList(job.arguments().size(), arguments.length);
        ClientMain.exitAfter(() -> new WildFlyMain(job).run(options));
    }

    private void run(List<String> jvmOptions) throws IOException {
        try (AppServer server = job.provider() == Provider.LANNER ? withLanner() : withArtemis()) {
            server.jvmOptions.clear();
            server.jvmOptions.addAll(jvmOptions);
            server.start();
            try {
                server.deploy(application());
                ClientMain.report(Figure.RATE, measure(server));
            } catch (IOException e) {
                System.err.println(server.log());
                throw e;
            }
            server.stop();
        }
    }

    private double measure(AppServer server) throws IOException {
        Timing timing = job.timing();
        String path = "/benchmark/run?warmUpMs=%s&windowMs=%s&windows=%s&bodyBytes=%s"
                .formatted(timing.warmUpMs(), timing.windowMs(), timing.windows(), job.bodyBytes());
        String rate = "";
        while (rate.isEmpty()) {
            rate = server.get(path);
        }
        return Double.parseDouble(rate);
    }

    private AppServer withLanner() throws IOException {
        var server = new WildFly(job.folder(), "standalone.xml");
        server.setUp("--default", "--queue", "orders", "--port", String.valueOf(job.port()))
                .orThrow();
        return server;
    }

    /** Tuned as the standalone Artemis is. It would also page to disk at 10 MiB, which that one does not. */
    private AppServer withArtemis() throws IOException {
        var server = new WildFly(job.folder(), "standalone-full.xml");
        Path file = server.configuration();
        replace(file, "<security elytron-domain=\"ApplicationDomain\"/>", """
                <security enabled="false" elytron-domain="ApplicationDomain"/>
                <journal type="NIO" buffer-timeout="20000" min-files="10" pool-files="40"/>""");
        replace(file, "max-size-bytes=\"10485760\"", "max-size-bytes=\"-1\"");
        replace(file, "<pooled-connection-factory ", "<pooled-connection-factory producer-window-size=\"-1\" ");
        replace(file, "<jms-queue name=\"DLQ\"", """
                <jms-queue name="orders" entries="java:/jms/queue/orders"/>
                <jms-queue name="DLQ\"""");
        return server;
    }

    private static void replace(Path file, String before, String after) throws IOException {
        String text = Files.readString(file);
        if (!text.contains(before)) {
            throw new IOException("Artemis cannot be tuned, because " + file + " lacks " + before);
        }
        Files.writeString(file, text.replace(before, after));
    }

    private Path application() throws IOException {
        Path war = job.folder().resolve("benchmark.war");
        Path classes = Jvms.TARGET.resolve("classes").resolve(PACKAGE);
        String bean = job.workload() == Workload.MDB_TX ? "TransactedBean" : "UntransactedBean";
        try (FileSystem archive = FileSystems.newFileSystem(war, Map.of("create", true));
                Stream<Path> load = Files.list(classes.resolve("load"))) {
            Stream<Path> beans = Stream.of("RunServlet", bean).map(name -> classes.resolve("bean/" + name + ".class"));
            for (Path file : Stream.concat(load, beans).toList()) {
                Path copy = archive.getPath("WEB-INF/classes", PACKAGE + classes.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return war;
    }
}
