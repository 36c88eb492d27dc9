package dev.lanner.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Received;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.offline.Backup;
import dev.lanner.manager.offline.Steps;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.store.StoreCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCommandsTest extends CommandFixture {
    @TempDir
    Path temporary;

    @Test
    void backupUnderConcurrentTransfersRestoresEveryCoinOnce() throws Exception {
        ok("queue", "create", "paid");
        List<String> coins = IntStream.range(0, 40).mapToObj(Integer::toString).toList();
        coins.forEach(coin -> ok("send", "orders", coin));
        var stop = new AtomicBoolean();
        var moves = new AtomicInteger();
        ExecutorService tellers = Executors.newFixedThreadPool(2);
        List<Future<?>> running = List.of(
                tellers.submit(() -> transfer("orders", "paid", moves, stop)),
                tellers.submit(() -> transfer("paid", "orders", moves, stop)));
        try {
            for (int round = 1; round <= 2; round++) {
                int wanted = moves.get() + 400;
                await().atMost(Duration.ofSeconds(60)).until(() -> moves.get() > wanted);
                ok("store", "backup", path("backup" + round));
            }
        } finally {
            stop.set(true);
            tellers.shutdown();
        }
        for (Future<?> teller : running) {
            teller.get();
        }

        for (String backup : List.of("backup1", "backup2")) {
            url = "lanner:embedded:" + path(backup);
            run(out, "peek", "orders", "--count", "100");
            String found = out.toString(UTF_8);
            run(out, "peek", "paid", "--count", "100");
            assertThat((found + out.toString(UTF_8)).lines()).containsExactlyInAnyOrderElementsOf(coins);
        }
    }

    @Test
    void backupIsForAdministratorsAndAFailedOneLeavesNothing() {
        addUsers();
        logIn("ann");

        assertThat(failure("store", "backup", path("backup")))
                .contains("Only an administrator may take a backup", "No backup was made.");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void backupIsOpenOnlyToItsOwner() throws IOException {
        assumeThat(temporary.getFileSystem().supportedFileAttributeViews()).contains("posix");
        ok("store", "backup", path("backup"));

        try (Stream<Path> files = Files.walk(temporary.resolve("backup"))) {
            assertThat(files)
                    .hasSizeGreaterThan(2)
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------"));
        }
    }

    @Test
    void backupThatWasKilledIsRefusedByEverything() throws IOException {
        Path killed = Files.createDirectory(temporary.resolve("killed"));
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            Backup.pull(
                    client.admin()::backUp, temporary.resolve("backup"), (step, done, total) -> copy("backup", killed));
        }
        url = null;

        assertThatThrownBy(() -> QueueManager.open(killed)).hasMessageContaining("has not finished");
        assertThat(failure("store", "verify", "--data", path("killed"))).contains("has not finished");
        assertThat(failure("store", "salvage", "--data", path("killed"), "--to", path("new")))
                .contains("has not finished");
    }

    @Test
    void clientThatGivesUpABackupCanStartAnother() {
        input = new byte[1_000_000];
        ok("send", "orders");
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            assertThatThrownBy(() -> client.admin().backUp(piece -> {
                        throw new IllegalStateException("full");
                    }))
                    .hasMessage("full");
            assertThat(Backup.pull(client.admin()::backUp, temporary.resolve("backup"), Steps.UNSEEN)
                            .bytes())
                    .isGreaterThan(1_000_000);
        }
    }

    @Test
    void stoppedFolderIsBackedUpWithItsCertificateAndAuditLog() throws IOException {
        makeStore("tea");
        Files.writeString(temporary.resolve("data/tls.pem"), "key");
        Files.writeString(temporary.resolve("data/audit.log"), "line");

        assertThat(json("store", "backup", path("one"), "--data", path("data")))
                .containsEntry("copied", List.of("audit.log", "tls.pem"));
        url = "lanner:embedded:" + path("one");
        ok("store", "backup", path("two"));

        url = "lanner:embedded:" + path("two");
        assertThat(json("receive", "orders")).containsEntry("deliveryCount", 2);
        assertThat(temporary.resolve("two/tls.pem")).hasContent("key");
    }

    @Test
    void toolsChangeNothingInTheFolder() throws IOException {
        makeStore("tea");
        Map<String, String> before = fingerprint();

        assertThat(ok("store", "verify", "--data", path("data")))
                .containsPattern("orders +1 ")
                .contains("compared with a recount", "is sound");
        ok("store", "dump", "--data", path("data"));
        ok("store", "backup", path("backup"), "--data", path("data"));
        assertThat(ok("store", "salvage", "--data", path("data"), "--to", path("new")))
                .contains("Nothing is lost");

        assertThat(fingerprint()).isEqualTo(before);
    }

    @Test
    void damageIsReportedRefusedAndSalvaged() throws IOException {
        makeStore("first", "spoiled", "last");
        for (String name : fingerprint().keySet()) {
            Path file = temporary.resolve("data").resolve(name);
            Files.writeString(file, Files.readString(file, ISO_8859_1).replace("spoiled", "sp0iled"), ISO_8859_1);
        }

        assertThat(run(out, "store", "verify", "--data", path("data"), "--json"))
                .isEqualTo(StoreCommand.DAMAGED);
        assertThat(JSON.std.mapFrom(out.toString(UTF_8))).containsEntry("sound", false);
        assertThat(run(out, "store", "dump", "--data", path("data"))).isEqualTo(StoreCommand.DAMAGED);
        assertThat(out.toString(UTF_8)).containsPattern("\n! lanner-\\d+.journal: \\d+ bytes at offset");
        assertThat(failure("store", "backup", path("backup"), "--data", path("data")))
                .contains("lanner store salvage");
        assertThat(temporary.resolve("backup")).doesNotExist();
        assertThat(run(out, "store", "salvage", "--data", path("data"), "--to", path("new")))
                .isEqualTo(StoreCommand.DAMAGED);
        assertThat(out.toString(UTF_8)).contains("bodies are lost: 1", "Nothing else is lost");

        url = "lanner:embedded:" + path("new");
        assertThat(ok("receive", "orders", "--count", "3", "--timeout", "10ms")).isEqualTo("first\nlast\n");
    }

    @Test
    void anExportWithASelectorCountsADamagedMessage() throws IOException {
        makeStore("first", "spoiled", "last");
        for (String name : fingerprint().keySet()) {
            Path file = temporary.resolve("data").resolve(name);
            Files.writeString(file, Files.readString(file, ISO_8859_1).replace("spoiled", "sp0iled"), ISO_8859_1);
        }
        url = "lanner:embedded:" + path("data");

        assertThat(run(out, "export", "orders", path("out.jsonl"), "--selector", "JMSPriority >= 0", "--json"))
                .isEqualTo(ExitCode.SOME_LEFT);
        assertThat(JSON.std.mapFrom(out.toString(UTF_8)))
                .containsEntry("done", 2)
                .containsEntry("skipped", 1);
    }

    @Test
    void dumpShowsBodiesOnlyWhenAskedAndEscapesThem() throws IOException {
        makeStore("secret\u001b[2J\n");

        assertThat(ok("store", "dump", "--data", path("data")))
                .contains("add-entry", "queue=orders", "messageId=")
                .doesNotContain("secret");
        assertThat(ok("store", "dump", "--data", path("data"), "--bodies"))
                .contains("body='secret\\x1b[2J\\x0a'")
                .doesNotContain("\u001b");
        for (String line : ok("store", "dump", "--data", path("data"), "--bodies", "--json")
                .lines()
                .toList()) {
            assertThat(JSON.std.mapFrom(line)).containsKey("type");
        }
    }

    @Test
    @SuppressWarnings("try")
    void wrongFoldersAreRefused() {
        makeStore("tea");

        assertThat(failure("store", "verify", "--data", path("nowhere"))).contains("There is no folder");
        assertThat(failure("store", "verify", "--data", path(""))).contains("There is no store");
        assertThat(failure("store", "salvage", "--data", path("data"), "--to", path("data/new")))
                .contains("must lie outside");
        assertThat(failure("store", "backup", path(""), "--data", path("data"))).contains("not an empty folder");
        assertThat(failure("store", "dump", "--data", path("data"), "--file", "x"))
                .contains("has no file 'x'");
        try (var running = QueueManager.open(temporary.resolve("data"))) {
            assertThat(failure("store", "verify", "--data", path("data"))).contains("is in use");
        }
    }

    @SuppressWarnings("try") // The connector keeps the folder open from one command to the next.
    private void makeStore(String... texts) {
        url = "lanner:embedded:" + path("data");
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            ok("queue", "create", "orders");
            Stream.of(texts).forEach(text -> ok("send", "orders", text));
        }
        url = null;
    }

    private void transfer(String from, String to, AtomicInteger moves, AtomicBoolean stop) {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            ClientSession session = client.openSession(AcknowledgeMode.TRANSACTED);
            ClientConsumer consumer = session.subscribe(QueueName.parse(from), "");
            client.start();
            while (!stop.get()) {
                Received received = consumer.receive(Duration.ofMillis(20));
                if (received != null) {
                    byte[] bytes = received.message().bytes();
                    received.finish();
                    session.sender().send(QueueName.parse(to), EncodedMessage.of(bytes), Use.SEND);
                    session.commit();
                    moves.incrementAndGet();
                }
            }
        }
    }

    private void copy(String folder, Path to) {
        try (Stream<Path> files = Files.list(temporary.resolve(folder))) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, String> fingerprint() throws IOException {
        Map<String, String> prints = new TreeMap<>();
        try (Stream<Path> files = Files.list(temporary.resolve("data"))) {
            for (Path file : files.toList()) {
                prints.put(
                        file.getFileName().toString(),
                        Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return prints;
    }

    private String path(String name) {
        return temporary.resolve(name).toString();
    }
}
