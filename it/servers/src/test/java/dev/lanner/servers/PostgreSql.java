package dev.lanner.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A new PostgreSQL on a loopback port, with the user and password {@code sa}. */
final class PostgreSql implements AutoCloseable {
    /** PostgreSQL refuses to run as root, so root runs it as this user, who may be unable to reach the build's folders. */
    private static final String STAND_IN = "nobody";

    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path programs = programs();
    private final Path folder = Files.createTempDirectory("lanner-postgresql");
    private final int port = Ports.free();
    private final Child child;

    PostgreSql(Path log) throws IOException {
        Files.writeString(folder.resolve("password"), "sa");
        if (ROOT) {
            Child.run(new ProcessBuilder("chown", "-R", STAND_IN, folder.toString()))
                    .orThrow();
        }
        Child.run(command(
                        "initdb",
                        "-D",
                        "data",
                        "-U",
                        "sa",
                        "--pwfile=password",
                        "--auth=scram-sha-256",
                        "--no-locale",
                        "--no-sync"))
                .orThrow();
        child = new Child(
                command(
                        "postgres",
                        "-D",
                        "data",
                        "--port=" + port,
                        "--listen_addresses=127.0.0.1",
                        "--unix_socket_directories=",
                        "--max_prepared_transactions=64",
                        "--log_statement=all"),
                log);
        child.awaitOutput(Pattern.compile("ready to accept connections"));
    }

    Database database() {
        return Database.postgreSql("jdbc:postgresql://127.0.0.1:" + port + "/postgres");
    }

    /** How often the driver has listed the prepared branches for a coordinator. */
    long recoveryScans() {
        return child.output()
                .lines()
                .filter(line -> line.contains("SELECT gid FROM pg_prepared_xacts"))
                .count();
    }

    @Override
    public void close() throws IOException {
        try (child) {
            Child.run(command("pg_ctl", "stop", "-D", "data", "--mode=immediate"))
                    .orThrow();
        }
        Files.delete(Folders.emptied(folder));
    }

    private ProcessBuilder command(String program, String... arguments) {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", STAND_IN, "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    /** Debian keeps them off the path. */
    private static Path programs() throws IOException {
        String chosen = System.getProperty("postgresql.bin");
        if (chosen != null) {
            return Path.of(chosen).toAbsolutePath();
        }
        Path debian = Path.of("/usr/lib/postgresql");
        try (Stream<Path> versions = Files.isDirectory(debian) ? Files.list(debian) : Stream.empty()) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IOException("There is no PostgreSQL server in " + debian
                            + ". Install the package postgresql, or give -Dpostgresql.bin=FOLDER."));
        }
    }
}
