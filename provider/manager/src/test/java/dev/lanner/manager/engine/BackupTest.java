package dev.lanner.manager.engine;

import static dev.lanner.core.wire.BranchStep.COMMIT;
import static dev.lanner.core.wire.BranchStep.END;
import static dev.lanner.core.wire.BranchStep.FORCE_COMMIT;
import static dev.lanner.core.wire.BranchStep.PREPARE;
import static dev.lanner.core.wire.BranchStep.ROLLBACK;
import static dev.lanner.core.wire.BranchStep.START;
import static dev.lanner.manager.engine.Users.assertDenied;
import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.offline.Backup;
import dev.lanner.manager.offline.Steps;
import dev.lanner.manager.offline.Verification;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BackupTest {
    private static final List<String> ACCOUNTS = List.of("a", "b", "c");
    private static final int COINS = 120;

    private final Rig rig = new Rig();

    @TempDir
    Path temporary;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void backupDuringTransfersAndReclaimHasEachCoinWhereItWasAtTheStart(long seed) throws IOException {
        var random = new Random(seed);
        WireClient admin = rig.client();
        ACCOUNTS.forEach(admin::create);
        for (int coin = 0; coin < COINS; coin++) {
            admin.send(ACCOUNTS.get(coin % 3), Letter.of(coin).sized(coin == 0 ? 600_000 : random.nextInt(20_000)));
        }
        List<Teller> tellers =
                Stream.generate(() -> new Teller(rig.client())).limit(3).toList();
        Runnable traffic = () -> {
            for (int step = 0; step < 150; step++) {
                tellers.get(random.nextInt(3)).step(random);
            }
            rig.tick();
        };
        traffic.run();
        Map<String, List<String>> atTheStart = coins(admin);
        List<Segment> listed = Catalog.asListed(rig.disk).segments();

        Path backup = backUp(admin, traffic);

        assertThat(Catalog.asListed(rig.disk).segments()).doesNotContain(listed.get(0));
        assertThat(Verification.of(backup, Steps.UNSEEN).findings()).isEmpty();
        Map<String, List<String>> restored = coins(Folders.open(backup).client());
        assertThat(restored).isEqualTo(atTheStart);
        assertThat(restored.values().stream().flatMap(List::stream))
                .hasSize(COINS)
                .doesNotHaveDuplicates();
    }

    @Test
    void eachRestoreHasAnIdOfItsOwnAndResumesNoSession() throws IOException {
        WireClient client = rig.client().create("orders");
        client.send("orders", Letter.of("tea"));
        Path backup = backUp(client, () -> {});

        Rig first = Folders.open(backup);
        var returning = new WireClient(first, client.key);
        returning.connect();
        UUID id = returning.welcome.manager();

        assertThat(returning.welcome.outcomes()).isEmpty();
        assertThat(List.of(
                        client.welcome.manager(),
                        id,
                        Folders.open(backup).client().welcome.manager()))
                .doesNotHaveDuplicates();
        first.crashAndRestart();
        assertThat(first.client().welcome.manager()).isEqualTo(id);
    }

    @Test
    void restoredMessagesAreFlaggedButReadAheadAndLaterOnesAreNot() throws IOException {
        WireClient client = rig.client().create("orders");
        client.send(
                "orders",
                Letter.of("ready"),
                Letter.of("too"),
                Letter.of("delayed").delayed(5000));
        Rig restored = Folders.open(backUp(client, () -> {}));
        restored.restart();
        restored.advance(6000);
        WireClient consumer = restored.client();
        consumer.send("orders", Letter.of("new"));

        var reader = consumer.reader("orders");
        reader.readAhead(10);

        assertThat(reader.buffer)
                .map(message -> Letter.textOf(message) + " " + message.deliveryCount())
                .containsExactly("ready 2", "too 2", "delayed 2", "new 1");
    }

    @Test
    void restoredBranchWaitsForAnOperator() throws IOException {
        WireClient client = rig.client().create("in").create("out");
        client.send("in", Letter.of("order"));
        client.take(1, START);
        client.reader("in").next();
        client.post("out", Letter.of("reply"), true);
        client.take(1, END, PREPARE);
        Rig restored = Folders.open(backUp(client, () -> {}));
        restored.crashAndRestart();
        WireClient there = restored.client();

        assertRefused(ErrorCode.NOT_ALLOWED, () -> there.take(1, ROLLBACK));
        assertRefused(ErrorCode.NOT_ALLOWED, () -> there.take(1, COMMIT));
        assertThat(there.branches()).map(BranchStatus::restored).containsExactly(true);
        assertThat(there.texts("in")).isEmpty();

        there.take(1, FORCE_COMMIT);
        assertThat(there.browse("out", "")).map(QueuedMessage::deliveryCount).containsExactly(2);
        assertThat(there.status("in").messages()).isZero();
    }

    @Test
    void onlyAnAdministratorMayAndItIsAudited() {
        var users = new Users(rig);
        WireClient ann = users.add("ann");
        users.allow("ann", "*", Right.RECEIVE);

        assertDenied(() -> piece(ann, 0));
        backUp(users.admin, () -> {});

        assertThat(rig.audit)
                .anyMatch(line -> line.matches("refused user='ann'.*take a backup.*"))
                .anyMatch(line -> line.startsWith("backup-started user='root'"))
                .anyMatch(line -> line.startsWith("backup-sent user='root'"));
    }

    @Test
    void backupThatAsksForNothingEndsAfterAMinute() {
        WireClient client = fill();
        piece(client, 0);
        rig.advance(Backups.IDLE_MILLIS_MAX - 1);
        piece(client, 1);
        long pinned = drain();

        rig.advance(Backups.IDLE_MILLIS_MAX);

        assertThat(drain()).isLessThan(pinned - 2_000_000);
        assertRefused(ErrorCode.UNAVAILABLE, () -> piece(client, 2));
    }

    @Test
    void lostLinkFreesTheFilesAndThePlace() {
        fill();
        List<WireClient> pulling =
                Stream.generate(rig::client).limit(Backups.AT_ONCE_MAX).toList();
        pulling.forEach(client -> piece(client, 0));
        WireClient late = rig.client();
        assertRefused(ErrorCode.LIMIT_EXCEEDED, () -> piece(late, 0));
        long pinned = drain();

        pulling.forEach(WireClient::die);

        assertThat(drain()).isLessThan(pinned - 2_000_000);
        assertThat(piece(late, 0)).isNotNull();
        pulling.get(0).reconnect();
        assertRefused(ErrorCode.UNAVAILABLE, () -> piece(pulling.get(0), 1));
    }

    private WireClient fill() {
        WireClient client = rig.client().create("orders");
        client.sendAll(
                "orders", IntStream.range(0, 60).mapToObj(n -> Letter.of(n).sized(100_000)));
        return client;
    }

    /** Returns the bytes that are still on the disk. */
    private long drain() {
        rig.client().call(new QueueOperation.PurgeQueue("orders"));
        for (int second = 0; second < 3; second++) {
            rig.tick();
            rig.settle();
        }
        return rig.disk.usedBytes();
    }

    private Path backUp(WireClient client, Runnable betweenPieces) {
        Backup.Puller puller = receiver -> {
            JournalPiece piece;
            int next = 0;
            do {
                piece = piece(client, next++);
                receiver.accept(piece);
                betweenPieces.run();
            } while (!piece.last());
        };
        return Backup.pull(puller, temporary.resolve("backup"), Steps.UNSEEN).folder();
    }

    private static JournalPiece piece(WireClient client, long number) {
        return ((Response.BackupPiece) client.call(new ManagerOperation.PullBackup(number))).piece();
    }

    private static Map<String, List<String>> coins(WireClient client) {
        return ACCOUNTS.stream()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> client.inventory(name, "").stream()
                                .map(Letter::textOf)
                                .toList()));
    }

    /** Moves coins in transactions that stay open across the steps of others. */
    private static final class Teller {
        private final WireClient client;
        private final List<WireClient.Reader> readers;

        Teller(WireClient client) {
            this.client = client;
            readers = ACCOUNTS.stream().map(client::reader).toList();
        }

        void step(Random random) {
            String coin = random.nextInt(3) == 0
                    ? null
                    : readers.get(random.nextInt(3)).nextText();
            if (coin != null) {
                readers.forEach(WireClient.Reader::reportHanded);
                client.post(ACCOUNTS.get(random.nextInt(3)), Letter.of(coin).sized(random.nextInt(20_000)), true);
            } else {
                client.commit();
            }
        }
    }
}
