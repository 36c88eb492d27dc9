package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private final Rig rig = new Rig(1, 16 * 1024 * 1024);
    private final WireClient client = rig.client().create("q");

    @Test
    void largestBodyComesBackWholeAndOneByteMoreIsRefused() {
        assertThatThrownBy(() -> client.send("q", Letter.of("big").sized(Rig.MESSAGE_BYTES_MAX + 1)))
                .hasMessageContainingAll("2097153", "2097152", "not stored");
        client.send("q", Letter.of("big").sized(Rig.MESSAGE_BYTES_MAX));
        rig.crashAndRestart();

        var after = rig.client();
        QueuedMessage message = after.reader("q").next();
        int bytes = message.head().length;
        for (int part = 1; part < message.parts(); part++) {
            bytes += ((Response.Part) after.call(new MessageOperation.FetchPart(message.ref(), part))).bytes().length;
        }
        assertThat(bytes - MessageView.of(message.head()).bodyOffset()).isEqualTo(Rig.MESSAGE_BYTES_MAX);
        assertThat(after.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::bytes)
                .containsExactly(1L, (long) bytes);
    }

    @Test
    @Tag("slow")
    void largestTransactionCommitsAndOneMoreMessageIsRefused() {
        assertThatThrownBy(() ->
                        client.sendAll("q", IntStream.rangeClosed(0, 100_000).mapToObj(Letter::of)))
                .hasMessageContainingAll("rolled back", "100000");
        client.sendAll(
                "q",
                IntStream.range(0, 100_000)
                        .mapToObj(n ->
                                Letter.of(n).living(1_000_000).delayed(1000).correlated("c" + n)));
        rig.crashAndRestart();
        assertThat(rig.client().status("q").messages()).isEqualTo(100_000);
    }

    @Test
    void transactionOfDelayedExpressMessagesMayBeLargerThanARecord() {
        client.sendAll(
                "q",
                IntStream.range(0, 1000)
                        .mapToObj(n -> Letter.of(n).express().delayed(10).sized(10_000)));
        assertThat(client.status("q").waiting()).isEqualTo(1000);
    }

    @Test
    void largeOpenTransactionLeavesRoomForOthersToReadAhead() {
        client.sendAll("q", IntStream.range(0, 100).mapToObj(n -> Letter.of(n).sized(5_000)));
        IntStream.range(0, 200).forEach(n -> client.post("q", Letter.of(n).sized(100_000), true));
        var reader = rig.client().reader("q");
        reader.readAhead(100);
        assertThat(reader.buffer).hasSize(100);
    }

    @Test
    void messageInNeedlesslyManyPartsIsMalformed() {
        client.post(new SessionOperation.SendPart(1, new byte[1]), false);
        client.post(new SessionOperation.SendPart(2, new byte[1]), false);
        assertThat(client.dismissed.code()).isEqualTo(ErrorCode.MALFORMED);
    }

    @Test
    @Tag("slow")
    void aDiskIsReportedLowBeforeItIsFull() {
        rig.disk.setCapacity(96 * 1024 * 1024);
        rig.tick();
        assertThat(load().diskLow()).isFalse();

        for (int sent = 0; !load().diskLow(); sent++) {
            client.send("q", Letter.of(sent).sized(200_000));
            rig.tick();
        }

        assertThat(load().diskFull()).isFalse();
    }

    private Load load() {
        return ((Response.Machine) client.call(new ManagerOperation.DescribeMachine()))
                .status()
                .load();
    }

    @Test
    @Tag("slow")
    void fullDiskRefusesSendsStillDrainsAndTakesSendsAgain() {
        client.create("out");
        rig.disk.setCapacity(96 * 1024 * 1024);
        int[] sent = {0};
        assertThatThrownBy(() -> {
                    for (; sent[0] < 10_000; sent[0]++) {
                        client.send("q", Letter.of(sent[0]).sized(100_000));
                        rig.tick();
                    }
                })
                .isInstanceOfSatisfying(
                        LannerException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.DISK_FULL));

        client.post("out", Letter.of("adds"), true);
        assertThatThrownBy(client::commit).hasMessageContainingAll("rolled back", "disk is full");

        var reader = client.reader("q");
        client.post("out", Letter.of("frees more than it adds"), true);
        for (int n = 0; n < sent[0]; n++) {
            assertThat(reader.nextText()).isEqualTo(String.valueOf(n));
            client.commit();
        }
        rig.tick();
        rig.settle();
        client.send("q", Letter.of("again"));
        assertThat(client.texts("out")).containsExactly("frees more than it adds");
    }
}
