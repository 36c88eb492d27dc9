package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.FLOOR;
import static dev.lanner.benchmark.row.Setting.HEAP;
import static dev.lanner.benchmark.row.Setting.LINK;

import dev.lanner.benchmark.load.Disk;
import dev.lanner.benchmark.provider.Keys;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.provider.Replicas;
import dev.lanner.benchmark.provider.Site;
import dev.lanner.benchmark.row.Row;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Starts the JVMs: the same options and the same {@code flush.c} for every provider, and only its own libraries. */
final class Jvms {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** The property that tells a client where Lanner's command line is. */
    static final String LANNER_JAR = "benchmark.lanner.jar";

    /** This module's build folder. */
    static final Path TARGET = Path.of(URI.create(Jvms.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString()))
            .resolveSibling("");

    private static final String CLIENT_HEAP = "2g";
    private static final String SHIM = "flush.so";
    private static final Pattern READY = Pattern.compile("\\bready\\b");

    @Option(
            names = "--broker-jvm",
            paramLabel = "OPTION",
            description =
                    "One more option for each broker's JVM, such as -XX:StartFlightRecording=filename=broker-%%p.jfr.")
    private List<String> brokerOptions = new ArrayList<>();

    @Option(
            names = "--client-jvm",
            paramLabel = "OPTION",
            description =
                    "One more option for each client's JVM, which also holds an embedded broker, and for an application server.")
    private List<String> clientOptions = new ArrayList<>();

    @Option(
            names = "--lanner-jar",
            paramLabel = "FILE",
            description = "Lanner's server and client. Default: the jar of this build.")
    private Path lannerJar =
            TARGET.resolve("../../../provider/server/target/lanner.jar").normalize();

    @Option(
            names = "--libaio",
            paramLabel = "FOLDER",
            description = "Has libartemis-native-64.so. With it, Artemis also runs on libaio.")
    private @Nullable Path libaio;

    boolean canStart(Provider provider) {
        return provider != Provider.LIBAIO || libaio != null;
    }

    /** Builds {@code flush.c} into the run's folder. */
    static void buildShim(Path root) throws IOException, InterruptedException {
        String source = TARGET.resolve("classes/flush.c").toString();
        var gcc = new ProcessBuilder(
                "gcc", "-O2", "-shared", "-fPIC", "-o", root.resolve(SHIM).toString(), source);
        if (gcc.inheritIO().start().waitFor() != 0) {
            throw new IOException("gcc could not build " + source + ", which counts flushes.");
        }
    }

    /** Makes a process count its flushes in the folder's file, and obey the flush time in it. */
    static ProcessBuilder onDisk(Path folder, List<String> command) throws IOException {
        Path disk = folder.resolve("disk");
        if (!Files.exists(disk)) {
            Files.write(disk, new byte[Disk.BYTES]);
        }
        var process = new ProcessBuilder(command);
        process.environment().put(Disk.VARIABLE, disk.toString());
        process.environment().put("LD_PRELOAD", folder.resolveSibling(SHIM).toString());
        return process;
    }

    /** The site is the stand's own, its far one or a replica's. */
    Child startBroker(Path standFolder, Site site, Row row) throws IOException {
        List<String> command = java(site, row, row.text(HEAP), brokerOptions);
        if (site.provider() == Provider.LANNER) {
            command.addAll(List.of(
                    "-jar",
                    lannerJar.toString(),
                    "server",
                    "--data",
                    site.store().toString()));
            command.addAll(
                    List.of("--port", String.valueOf(site.port()), "--http-port", String.valueOf(site.sidePort())));
            if (row.is(LINK, "cluster")) {
                command.addAll(new Replicas(site).memberOptions());
            }
            Keys keys = site.address(row).keys();
            if (keys != null) {
                command.addAll(List.of("--tls", "--certificate", keys.server().toString()));
                command.addAll(
                        List.of("--key-password-file", keys.passwordFile().toString()));
            }
        } else {
            command.addAll(program(BrokerMain.class, site, List.of(libraries(site.provider()))));
            command.add(row.toString());
        }
        return new Child(site.provider() + " broker", onDisk(standFolder, command), READY.asPredicate());
    }

    Child startClient(Site site, Row row) throws IOException {
        List<String> command = java(site, row, CLIENT_HEAP, clientOptions);
        if (row.inAppServer()) {
            List<String> serverOptions = command.subList(1, command.size());
            Path servers = TARGET.resolve("../../servers/target").normalize();
            List<String> libraries = List.of(
                    servers.resolve("classes").toString(),
                    Files.readString(servers.resolve("classpath")),
                    listed("harness"));
            command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1"));
            command.addAll(program(AppServerMain.class, site, libraries));
            command.addAll(serverOptions);
        } else {
            String own = libraries(site.provider());
            // Spring is first, because its logging bridge complains if it follows the library that it replaces.
            List<String> libraries = row.isBare()
                    ? List.of(own)
                    : List.of(listed("spring"), own, listed("coordinator"), listed("harness"));
            command.add("-D" + LANNER_JAR + "=" + lannerJar);
            command.addAll(program(ClientMain.class, site, libraries));
        }
        return new Child(
                site.provider() + " client", onDisk(site.folder(), command), line -> line.startsWith(Signals.MARK));
    }

    /** Artemis's guide asks for the whole heap from the start. */
    private List<String> java(Site site, Row row, String heap, List<String> options) {
        var command = new ArrayList<>(List.of(JAVA, "-Xmx" + heap, "-XX:+UseParallelGC"));
        if (!row.isBare()) {
            command.add("-Xms" + heap);
        }
        if (!row.isBare() && heap.equals(CLIENT_HEAP)) {
            // Or page faults would slow whoever allocates least for longest. A small heap's resident size is a figure.
            command.add("-XX:+AlwaysPreTouch");
        }
        if (site.provider() == Provider.LIBAIO) {
            command.add("-Djava.library.path=" + libaio);
        }
        command.addAll(options);
        return command;
    }

    private static List<String> program(Class<?> main, Site site, List<String> libraries) {
        String classPath = TARGET.resolve("classes") + File.pathSeparator + String.join(File.pathSeparator, libraries);
        var words = new ArrayList<>(List.of("-classpath", classPath, main.getName()));
        words.addAll(site.arguments());
        return words;
    }

    private String libraries(Provider provider) throws IOException {
        return switch (provider) {
            case LANNER -> lannerJar.toString();
            case FLOOR -> listed("harness");
            default -> listed(provider.family().toString());
        };
    }

    private static String listed(String name) throws IOException {
        return Files.readString(TARGET.resolve(name + ".classpath"));
    }
}
