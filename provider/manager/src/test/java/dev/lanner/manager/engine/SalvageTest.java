package dev.lanner.manager.engine;

import static dev.lanner.core.wire.BranchStep.END;
import static dev.lanner.core.wire.BranchStep.FORCE_COMMIT;
import static dev.lanner.core.wire.BranchStep.PREPARE;
import static dev.lanner.core.wire.BranchStep.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.offline.Dump;
import dev.lanner.manager.offline.Finding;
import dev.lanner.manager.offline.QueueCount;
import dev.lanner.manager.offline.Salvage;
import dev.lanner.manager.offline.Steps;
import dev.lanner.manager.offline.Verification;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.ReadOnlyDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.stopped.StoreWriter;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SalvageTest {
    private static final List<String> QUEUES = List.of("orders", "orders;poison", "bills", "later");

    private final Rig rig = new Rig();
    private final WireClient client = rig.client();
    private int folders;

    @TempDir
    Path temporary;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void flippedBytesAreCaughtByVerifyAndSurvivedBySalvage(long seed) throws IOException {
        var random = new Random(seed);
        live(random);
        List<String> before = texts(client);
        rig.stop();
        Path sound = Folders.save(rig, next());
        assertThat(Verification.of(sound, Steps.UNSEEN).findings()).isEmpty();
        List<Spot> batches = batchesOf(sound);

        for (int round = 0; round < 12; round++) {
            Path data = Folders.save(rig, next());
            for (int flips = 1 + round / 4 * random.nextInt(12); flips > 0; flips--) {
                Spot batch = batches.get(random.nextInt(batches.size() - 1)); // The last one only seals.
                Folders.flip(data.resolve(batch.file()), batch.offset() + random.nextInt(batch.bytes()));
            }
            boolean withIndex = round % 2 == 0;
            if (!withIndex) {
                Files.delete(data.resolve(IndexFile.NAME));
            }

            assertThat(Verification.of(data, Steps.UNSEEN).findings())
                    .anyMatch(finding -> finding.kind() == Finding.Kind.DAMAGED_RECORDS);
            Salvage.Result result = salvage(data);

            assertThat(result.exact()).isEqualTo(withIndex);
            assertThat(Verification.of(result.folder(), Steps.UNSEEN).findings())
                    .isEmpty();
            Rig saved = Folders.open(result.folder());
            WireClient there = saved.client();
            if (withIndex) {
                assertThat(before).containsSubsequence(texts(there).toArray(String[]::new));
                long lost = result.queues().stream()
                        .filter(queue -> QUEUES.contains(queue.queue()))
                        .mapToLong(QueueCount::lost)
                        .sum();
                assertThat(texts(there)).hasSize(before.size() - (int) lost);
            }
            useUp(saved, there);
        }
    }

    @Test
    void withTheIndexOnlyTheDamagedMessageOfABatchIsLost() throws IOException {
        client.create("orders")
                .sendAll(
                        "orders",
                        Stream.of("received", "first", "spoiled", "last").map(Letter::of));
        client.reader("orders").next();
        client.commit();
        Path data = stop();
        Folders.spoil(data, "spoiled");

        Salvage.Result result = salvage(data);

        assertThat(result.exact()).isTrue();
        assertThat(Files.readAllLines(result.lostList()))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("orders\t");
        assertThat(Folders.open(result.folder()).client().browse("orders", ""))
                .map(message -> Letter.textOf(message) + " " + message.deliveryCount())
                .containsExactly("first 2", "last 2");
    }

    @Test
    void messagesOfALostQueueGetANewOne() throws IOException {
        client.create("orders", QueueProperties.DEFAULT.withLabel("doomed"));
        client.send("orders", Letter.of("tea"), Letter.of("cake").delayed(1000));

        Salvage.Result result = salvageWithoutIndex(stop(), "doomed");

        String queue = result.queues().get(0).queue();
        assertThat(result.notes()).anyMatch(note -> note.contains(queue) && note.contains("sent to 'orders'"));
        Rig saved = Folders.open(result.folder());
        assertThat(saved.client().texts(queue)).containsExactly("tea");
        saved.advance(2000);
        assertThat(saved.client().create("orders").texts(queue)).containsExactly("tea", "cake");
        assertThat(saved.engine.hasUsers()).isFalse();
    }

    @Test
    void storeThatLosesItsUsersStaysLocked() throws IOException {
        client.create("orders");
        new Users(rig).admin.send("orders", Letter.of("secret"));
        Path data = stop();
        Files.delete(data.resolve(IndexFile.NAME));
        Folders.spoil(data, "root\0\1");

        Salvage.Result result = salvage(data);

        assertThat(result.notes())
                .anyMatch(note -> note.contains("lanner user password salvage --data " + result.folder()));
        Rig saved = Folders.open(result.folder());
        var stranger = new WireClient(saved, new UUID(1, 1));
        stranger.entrance = WireClient.LOOPBACK;
        stranger.sayHello();
        saved.settle();
        assertThat(stranger.dismissed.code()).isEqualTo(ErrorCode.LOGIN_REFUSED);
        assertThat(saved.client().texts("orders")).containsExactly("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit.log", "audit.log.4"})
    void anAuditLogAloneKeepsLoginsOn(String log) throws IOException {
        client.create("orders").send("orders", Letter.of("spoiled"));
        Path data = stop();
        Files.delete(data.resolve(IndexFile.NAME));
        Folders.spoil(data, "orders");
        Files.writeString(data.resolve(log), "2026-01-01T00:00:00.000Z user-added user='ann'\n");

        assertThat(Folders.open(salvage(data).folder()).engine.hasUsers()).isTrue();
    }

    @Test
    void branchWhoseItemIsLostStillWaits() throws IOException {
        client.create("out");
        client.take(1, START);
        client.post("out", Letter.of("reply"), true);
        client.take(1, END, PREPARE);
        // Compaction can put a branch and its entries into separate batches. This copy leaves the branch out.
        Path data = stop();
        Path apart = next();
        try (Survey survey = Survey.of(new ReadOnlyDisk(data));
                var writer = new StoreWriter(FileDisk.ownerOnly(apart), StoreOptions.SMALL)) {
            survey.scan(
                    new Survey.Listener() {
                        @Override
                        public void change(Change change, Survey.Place place) throws IOException {
                            if (!(change instanceof Change.AddItem item
                                    && Item.Kind.of(item.bytes()[0]) == Item.Kind.BRANCH)) {
                                writer.add(change);
                            }
                        }

                        @Override
                        public void gap(Gap gap) {}
                    },
                    (done, total) -> {});
            writer.finish(survey.identity());
        }
        Files.delete(apart.resolve(Disk.MANIFEST));

        WireClient there = Folders.open(salvage(apart).folder()).client();

        BranchStatus branch = there.branches().get(0);
        assertThat(branch.restored()).isTrue();
        there.call(new BranchOperation.StepBranch(FORCE_COMMIT, branch.id(), 0));
        assertThat(there.texts("out")).containsExactly("reply");
    }

    @Test
    void bodiesOfALostCommitAreSetApart() throws IOException {
        client.create("orders");
        client.post("orders", Letter.of("staged"), true);
        rig.settle();
        rig.flush();
        client.post("orders", Letter.of("with the commit"), true);
        client.commit();

        Salvage.Result result = salvageWithoutIndex(stop(), "with the commit");

        WireClient there = Folders.open(result.folder()).client();
        assertThat(there.texts("orders")).isEmpty();
        assertThat(result.queues()).singleElement().satisfies(queue -> {
            assertThat(queue.queue()).startsWith("salvaged-unplaced-");
            assertThat(there.texts(queue.queue())).containsExactly("staged");
        });
    }

    @ParameterizedTest
    @CsvSource({"deleted,true", "deleted,false", "flipped,true", "flipped,false"})
    void lostManifestLosesNoMessage(String how, boolean withIndex) throws IOException {
        live(new Random(5));
        List<String> before = texts(client);
        Path data = stop();
        if (how.equals("deleted")) {
            Files.delete(data.resolve(Disk.MANIFEST));
        } else {
            Folders.flip(data.resolve(Disk.MANIFEST), 30);
        }
        if (!withIndex) {
            Files.delete(data.resolve(IndexFile.NAME));
        }

        assertThat(Verification.of(data, Steps.UNSEEN).findings())
                .map(Finding::kind)
                .containsExactly(Finding.Kind.LOST_MANIFEST);
        Salvage.Result result = salvage(data);

        assertThat(result.lostNothing()).isEqualTo(withIndex);
        Rig saved = Folders.open(result.folder());
        WireClient there = saved.client();
        assertThat(texts(there)).containsAll(before);
        if (withIndex) {
            assertThat(texts(there)).isEqualTo(before);
        }
        useUp(saved, there);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anyFileMayBeMissingOrCutShort(boolean missing) throws IOException {
        live(new Random(6));
        int files = Folders.journalOf(stop()).size();
        for (int i = 0; i < files; i++) {
            Path data = Folders.save(rig, next());
            Path file = Folders.journalOf(data).get(i);
            if (missing) {
                Files.delete(file);
            } else {
                Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 3));
            }
            if (i % 2 == 0) {
                Files.delete(data.resolve(IndexFile.NAME));
            }

            assertThat(Verification.of(data, Steps.UNSEEN).isSound()).isFalse();
            Rig saved = Folders.open(salvage(data).folder());
            useUp(saved, saved.client());
        }
    }

    @Test
    void tornTailIsNoDamageButTheSameBytesBeforeASealAre() throws IOException {
        client.create("orders").send("orders", Letter.of("confirmed"));
        client.post("orders", Letter.of("in flight"), false);
        rig.engine.endTurn();
        rig.flush();
        Path crashed = Folders.save(rig, next());
        Path stopped = stop();
        Folders.spoil(crashed, "in flight");
        Folders.spoil(stopped, "in flight");

        Verification torn = Verification.of(crashed, Steps.UNSEEN);

        assertThat(torn.isSound()).isTrue();
        assertThat(torn.findings()).map(Finding::kind).containsExactly(Finding.Kind.TORN_TAIL);
        assertThat(torn.queues()).map(QueueCount::messages).containsExactly(1L);
        assertThat(salvage(crashed).lostNothing()).isTrue();
        assertThat(Verification.of(stopped, Steps.UNSEEN).isSound()).isFalse();
    }

    @Test
    void damagedIndexCostsNothing() throws IOException {
        live(new Random(7));
        List<String> before = texts(client);
        Path data = stop();
        Path index = data.resolve(IndexFile.NAME);
        for (long offset = 8192 + 300; offset < Files.size(index); offset += 701) {
            Folders.flip(index, offset);
        }

        assertThat(Verification.of(data, Steps.UNSEEN).findings())
                .map(Finding::file)
                .containsExactly(IndexFile.NAME);
        Salvage.Result result = salvage(data);

        assertThat(result.lostNothing()).isTrue();
        assertThat(texts(Folders.open(result.folder()).client())).isEqualTo(before);
    }

    /** Sends, retries, purges, subscriptions and prepared branches, with enough bytes for reclaim. */
    private void live(Random random) {
        client.create("orders", new QueueSettings(3, 1, 1000, 1000, false))
                .create("bills")
                .create("later");
        client.create("topic:news");
        client.reader("topic:news", "", false, new Membership(Membership.Kind.DURABLE, "shop", "all", ""))
                .close();
        List<WireClient.Reader> readers = List.of(client.reader("orders"), client.reader("bills"));
        for (int step = 0; step < 260; step++) {
            Letter letter = Letter.of("m" + step).sized(step == 100 ? 300_000 : random.nextInt(9000));
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> client.send("orders", letter);
                case 3 -> client.sendAll("bills", Stream.of(letter, Letter.of("n" + step)));
                case 4 -> client.send(random.nextBoolean() ? "later" : "topic:news", letter.delayed(3_600_000));
                case 5, 6, 7 -> {
                    readers.get(random.nextInt(2)).next();
                    client.commit();
                }
                case 8, 9 -> {
                    readers.get(0).next();
                    client.rollback();
                }
                case 10 -> {
                    client.take(step, START);
                    readers.get(0).next();
                    client.post("bills", letter, true);
                    client.take(step, END, PREPARE);
                    if (random.nextInt(4) > 0) {
                        client.take(step, random.nextBoolean() ? BranchStep.COMMIT : BranchStep.ROLLBACK);
                    }
                }
                default -> {
                    if (random.nextInt(8) == 0) {
                        client.call(new QueueOperation.PurgeQueue("bills"));
                    }
                    rig.tick();
                    rig.tick();
                    rig.advance(400);
                }
            }
        }
    }

    /** Decides every branch and receives every message, after which the counts must be 0 and the store sound. */
    private void useUp(Rig saved, WireClient there) throws IOException {
        for (BranchStatus branch : there.branches()) {
            there.call(new BranchOperation.StepBranch(
                    branch.number() % 2 == 0 ? FORCE_COMMIT : BranchStep.FORCE_ROLLBACK, branch.id(), 0));
        }
        saved.advance(7_200_000);
        for (QueueStatus queue : ((Response.Queues) there.call(new QueueOperation.ListQueues(""))).queues()) {
            QueueName name = QueueName.parse(queue.name());
            if (!name.isTopic() && !name.isSubscription()) {
                there.reader(queue.name()).drain();
                there.commit();
                assertThat(there.status(queue.name()).messages())
                        .as(queue.name())
                        .isZero();
            }
        }
        saved.stop();
        assertThat(Verification.of(Folders.save(saved, next()), Steps.UNSEEN).findings())
                .isEmpty();
    }

    private record Spot(String file, int offset, int bytes) {}

    private static List<Spot> batchesOf(Path folder) {
        List<Spot> batches = new ArrayList<>();
        Dump.list(folder, null, false, line -> {
            if (line.get("type").equals("batch")) {
                batches.add(
                        new Spot((String) line.get("file"), (int) line.get("offset"), 29 + (int) line.get("bytes")));
            }
        });
        return batches;
    }

    private static List<String> texts(WireClient from) {
        return QUEUES.stream()
                .flatMap(queue ->
                        from.inventory(queue, "").stream().map(message -> queue + " " + Letter.textOf(message)))
                .toList();
    }

    private Path stop() throws IOException {
        rig.stop();
        return Folders.save(rig, next());
    }

    private Salvage.Result salvageWithoutIndex(Path data, String spoiled) throws IOException {
        Files.delete(data.resolve(IndexFile.NAME));
        Folders.spoil(data, spoiled);
        return salvage(data);
    }

    private Salvage.Result salvage(Path data) {
        return Salvage.run(data, next(), Steps.UNSEEN);
    }

    private Path next() {
        return temporary.resolve("folder" + ++folders);
    }
}
