package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Reason;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What only a test that owns the disk and the clock can show of receipts, journals and their retention. */
class ReceiptTest {
    private Rig rig = new Rig();
    private WireClient client = prepared(rig);

    @Test
    void fullReceiptsAndBothJournalsAddNoFlush() {
        client.create("plain");
        assertThat(flushesToSendAndReceive("q", ReceiptTest::askingForAll))
                .isEqualTo(flushesToSendAndReceive("plain", Letter::of));
        assertThat(client.status("admin").messages()).isEqualTo(2 * 21);
        assertThat(client.status("q").journalMessages()).isEqualTo(21);
    }

    static IntStream seeds() {
        return PowerCutTest.seeds();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPowerCutNeverPartsAnEventFromItsReceiptAndCopy(int seed) {
        rig = new Rig(seed, 32 * 1024);
        client = prepared(rig);
        var reader = client.reader("q");
        rig.disk.cutPowerAtCall(seed * 7L);
        try {
            for (int n = 0; n < 1000; n += 4) {
                client.sendAll("q", IntStream.range(n, n + 4).mapToObj(ReceiptTest::askingForAll));
                reader.next();
                reader.next();
                client.commit();
                if (n % 12 == 8) {
                    client.call(new QueueOperation.PurgeQueue("q"));
                }
            }
        } catch (LannerException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.STORE_FAILED);
        }
        rig.crashAndRestart();
        client = rig.client();

        long arrived = receipts(Reason.REACHED_QUEUE);
        long received = receipts(Reason.RECEIVED);
        assertThat(client.status("system$;journal").messages()).isEqualTo(arrived);
        assertThat(client.status("q").journalMessages()).isEqualTo(received);
        assertThat(client.status("q").messages()).isEqualTo(arrived - received - receipts(Reason.QUEUE_PURGED));
    }

    @Test
    @Tag("slow")
    void largestTransactionWithEveryReceiptFitsItsRecord() {
        rig = new Rig(1, 64 * 1024 * 1024);
        client = prepared(rig);
        client.sendAll(
                "q", IntStream.range(0, 33_333).mapToObj(n -> askingForAll(n).living(1L << 40)));
        assertThat(client.status("admin").messages()).isEqualTo(33_333);
    }

    @Test
    void retentionBySizeDropsTheOldestWhateverTheirPriority() {
        var reader = client.reader("q");
        for (int n = 0; n < 3000; n++) {
            client.post("q", Letter.of(n).sized(100).priority(n % 10).persistent(n % 3 > 0), true);
            client.commit();
            reader.next();
        }
        client.commit();
        QueueStatus journal = client.status("q;journal");
        keep(journal, journal.properties().withKeepBytes(journal.bytes() / 1000));
        rig.tick();
        rig.settle();

        assertThat(client.texts("q;journal")).containsExactly("2999", "2998", "2997");
    }

    @Test
    void retentionByAgeCountsFromTheCopyAndSurvivesARestart() {
        QueueStatus journal = client.status("q;journal");
        keep(journal, journal.properties().withKeepMillis(10_000));
        client.send("q", Letter.of("old"), Letter.of("new"));
        var reader = client.reader("q");
        for (int n = 0; n < 2; n++) {
            rig.advance(5_000);
            reader.next();
            client.commit();
        }
        rig.restart();
        client = rig.client();

        assertThat(journalAfter(4_999)).containsExactly("old", "new");
        assertThat(journalAfter(1)).containsExactly("new");
        assertThat(journalAfter(5_000)).isEmpty();
    }

    private List<String> journalAfter(long millis) {
        rig.advance(millis);
        rig.tick();
        rig.settle();
        return client.texts("q;journal");
    }

    private void keep(QueueStatus journal, QueueProperties properties) {
        client.call(new QueueOperation.SetQueue(journal.name(), journal.revision(), journal.settings(), properties));
    }

    private long receipts(Reason reason) {
        return client.browse("admin", PropertyNames.CLASS + " = " + reason.messageClass())
                .size();
    }

    /** Leaves out the first round, in which the journals are made. */
    private long flushesToSendAndReceive(String queue, IntFunction<Letter> letters) {
        var reader = client.reader(queue);
        long before = 0;
        for (int n = 0; n <= 20; n++) {
            before = n == 1 ? rig.flushesAwaited : before;
            client.send(queue, letters.apply(n));
            reader.next();
            client.commit();
        }
        return rig.flushesAwaited - before;
    }

    private static Letter askingForAll(int number) {
        return Letter.of(number)
                .with(PropertyNames.ACKNOWLEDGE, 0x0F)
                .with(PropertyNames.ADMIN_QUEUE, "admin")
                .with(PropertyNames.JOURNAL, true);
    }

    private static WireClient prepared(Rig rig) {
        return rig.client().create("admin").create("q", QueueProperties.DEFAULT.withJournal(true));
    }
}
