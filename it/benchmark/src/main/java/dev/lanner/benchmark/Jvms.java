package dev.lanner.benchmark;

import dev.lanner.benchmark.provider.Keys;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Starts the JVMs: the same options for every provider, and only its own libraries. */
final class Jvms {
    static final String USUAL_HEAP = "2g";

    /** This module's build folder. */
    static final Path TARGET = Path.of(URI.create(Jvms.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString()))
            .resolveSibling("");

    private static final Pattern READY = Pattern.compile("\\bready\\b");

    @Option(names = "--broker-jvm", paramLabel = "OPTION", description = "One more option for each broker's JVM.")
    private List<String> brokerOptions = new ArrayList<>();

    @Option(
            names = "--client-jvm",
            paramLabel = "OPTION",
            description =
                    "One more option for each client's JVM, which also holds an embedded broker, and for WildFly.")
    private List<String> clientOptions = new ArrayList<>();

    @Option(
            names = "--lanner-jar",
            paramLabel = "FILE",
            description = "Lanner's server and client. Default: the jar of this build.")
    private Path lannerJar =
            TARGET.resolve("../../../provider/server/target/lanner.jar").normalize();

    Child startBroker(Assignment job) throws IOException {
        List<String> command = java(job.workload().brokerHeap(), brokerOptions);
        if (job.provider() == Provider.LANNER) {
            command.addAll(
                    List.of("-jar", lannerJar.toString(), "server", "--http-port", String.valueOf(job.httpPort())));
            command.addAll(List.of("--data", job.folder().toString(), "--port", String.valueOf(job.port())));
            Keys keys = job.address().keys();
            if (keys != null) {
                command.addAll(List.of("--tls", "--certificate", keys.server().toString()));
                command.addAll(
                        List.of("--key-password-file", keys.passwordFile().toString()));
            }
        } else {
            command.addAll(program(BrokerMain.class, job));
        }
        return new Child(job.provider() + " broker", command, READY.asPredicate());
    }

    Child startClient(Assignment job) throws IOException {
        List<String> command = java(USUAL_HEAP, clientOptions);
        if (job.workload().inWildFly()) {
            List<String> serverOptions = command.subList(1, command.size());
            command = java(USUAL_HEAP, List.of());
            command.addAll(program(WildFlyMain.class, job));
            command.addAll(serverOptions);
        } else {
            command.addAll(program(ClientMain.class, job));
        }
        return new Child(job.provider() + " client", command, line -> line.startsWith(ClientMain.SIGNAL));
    }

    private static List<String> java(String heap, List<String> options) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of(java, "-Xmx" + heap, "-XX:+UseParallelGC"));
        command.addAll(options);
        return command;
    }

    private List<String> program(Class<?> main, Assignment job) throws IOException {
        String classPath = TARGET.resolve("classes") + File.pathSeparator + libraries(job);
        if (job.workload() == Workload.XA) {
            classPath += File.pathSeparator + Files.readString(TARGET.resolve("coordinator.classpath"));
        } else if (job.workload().usesSpring() && main == ClientMain.class) {
            // First, because Spring's logging bridge complains if it follows the library that it replaces.
            classPath = Files.readString(TARGET.resolve("spring.classpath")) + File.pathSeparator + classPath;
        }
        var words = new ArrayList<>(List.of("-classpath", classPath, main.getName()));
        words.addAll(job.arguments());
        return words;
    }

    private String libraries(Assignment job) throws IOException {
        if (job.workload().inWildFly()) {
            Path servers = TARGET.resolve("../../servers/target").normalize();
            return String.join(
                    File.pathSeparator,
                    servers.resolve("classes").toString(),
                    Files.readString(servers.resolve("classpath")),
                    Files.readString(TARGET.resolve("harness.classpath")));
        }
        return switch (job.provider()) {
            case LANNER -> lannerJar.toString();
            case ARTEMIS, CLASSIC -> Files.readString(TARGET.resolve(job.provider() + ".classpath"));
            case FLOOR, IDLE -> Files.readString(TARGET.resolve("harness.classpath"));
        };
    }
}
