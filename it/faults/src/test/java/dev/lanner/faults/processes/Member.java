package dev.lanner.faults.processes;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.faults.ServerProcess;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.servers.Folders;
import dev.lanner.servers.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One server of a {@link Cluster}, through all its lives. */
final class Member {
    private static final int HEAP_MEBIBYTES = 128;

    final String name;

    /** Where the other members reach it. Clients come to 127.0.0.1. */
    final String host;

    final int memberPort = Ports.free();
    final int clientPort = Ports.free();

    private final Path folder;
    private ServerProcess process;
    private boolean launched;

    Member(Path parent, String name, String host) throws IOException {
        this.name = name;
        this.host = host;
        folder = Files.createDirectories(parent.resolve(name));
    }

    /** As it stands in the list of members. */
    String entry() {
        return name + "=" + host + ":" + memberPort;
    }

    void configure(String members, Path key, String jvmOptions) {
        process = new ServerProcess(
                folder,
                List.of(),
                Map.of("JAVA_TOOL_OPTIONS", jvmOptions, "LANNER_HTTP_PORT", "off"),
                HEAP_MEBIBYTES,
                clientPort,
                List.of("--name", "shop", "--node", name, "--cluster", members, "--cluster-key", key.toString()));
    }

    void launch() throws IOException {
        process.launch();
        launched = true;
    }

    void awaitReady() throws IOException {
        process.awaitReady();
    }

    void awaitCopying() {
        await().atMost(Cluster.PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .failFast(this::checkAlive)
                .until(this::hasCopied);
    }

    /** Whether it has begun to copy the leader's store in this life. */
    boolean hasCopied() throws IOException {
        return process.log().contains("Copying the store");
    }

    void checkAlive() throws IOException {
        if (launched) {
            assertThat(process.isAlive())
                    .as("%s runs, after: %s", name, process.log())
                    .isTrue();
        }
    }

    void kill() throws IOException {
        if (launched) {
            process.kill();
            launched = false;
            Files.writeString(folder.resolve("lives.log"), process.log(), CREATE, APPEND);
        }
    }

    void stopCleanly() throws IOException {
        process.stop();
        kill();
    }

    void wipe() throws IOException {
        kill();
        Folders.emptied(process.data);
    }

    void pause() throws IOException, InterruptedException {
        Shell.run("sh", "-c", "kill -STOP " + process.pid());
    }

    void resume() throws IOException, InterruptedException {
        Shell.run("sh", "-c", "kill -CONT " + process.pid());
    }

    long ratisLogBytes() {
        return Gauge.bytesIn(process.data.resolve(Disk.CLUSTER).resolve("log").toFile());
    }

    /** What it logged in the lives that have ended. */
    List<String> pastLog() throws IOException {
        return Files.readAllLines(folder.resolve("lives.log"));
    }
}
