package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.stopped.Census;
import dev.lanner.manager.store.stopped.Recount;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a send is checked for, and what is left of one that does not take effect. */
class IntakeTest {
    private static final byte[] PART = new byte[EncodedMessage.PART_BYTES_MAX];

    private final Rig rig = new Rig();
    private final WireClient client = rig.client().create("q");

    @Test
    void sendsThatAreRolledBackRefusedOrGivenUpLeaveNoBodyBehind() throws IOException {
        client.post("q", Letter.of("rolled back").sized(300_000), true);
        client.rollback();
        client.post(new SessionOperation.SendPart(1, PART), false);
        client.send("q", Letter.of("large").sized(300_000));
        client.post(new SessionOperation.SendPart(1, PART), false);
        client.send("q", Letter.of("small"));
        assertThat(client.texts("q")).containsExactly("large", "small");
        assertThat(client.status("q").bytes()).isLessThan(301_000);
        assertRefused(
                ErrorCode.QUEUE_NOT_FOUND,
                () -> client.send("missing", Letter.of("refused").sized(300_000)));

        assertThat(bodiesWithoutAnEntry()).isEmpty();
    }

    @Test
    void messageWithAMalformedHeaderIsNotStored() {
        byte[] head = Letter.of("").correlated("value").encode("q", new MessageId(client.welcome.manager(), 1));
        head[new String(head, ISO_8859_1).indexOf("value")] = (byte) 0xff; // No UTF-8 has this byte.

        client.post(new SessionOperation.Send("q", Use.SEND, 0, 1, head, ""), true);
        rig.settle();

        assertThat(rig.client().status("q").messages()).isZero();
    }

    @Test
    void laterPartsOfALargeMessageLastUntilItsCommit() {
        client.sendAll("q", Stream.of(Letter.of("large").sized(300_000)));

        MessageRef large = client.reader("q").next().ref();

        assertThat(((Response.Part) client.call(new MessageOperation.FetchPart(large, 1))).bytes())
                .isNotEmpty();
    }

    @Test
    void quotaOfTheMachineStopsSendsAndCommits() {
        client.call(new ManagerOperation.SetMachineQuota(1_000));
        client.send("q", Letter.of(1).sized(600));

        assertRefused(
                ErrorCode.QUOTA_EXCEEDED, () -> client.send("q", Letter.of(2).sized(600)));
        assertRefused(
                ErrorCode.QUOTA_EXCEEDED,
                () -> client.sendAll("q", Stream.of(Letter.of(3).sized(600))));
        assertThat(client.texts("q")).containsExactly("1");
    }

    @Test
    void lastQuotaOfTheMachineLastsThroughRestartsAndIsExact() {
        client.send("q", Letter.of(1));
        long bytes = client.status("q").bytes();
        for (long quota : List.of(bytes, 2 * bytes)) {
            client.call(new ManagerOperation.SetMachineQuota(quota));
            rig.crashAndRestart();
            client.reconnect();
        }

        client.send("q", Letter.of(2));
        assertRefused(ErrorCode.QUOTA_EXCEEDED, () -> client.send("q", Letter.of(3)));
    }

    @Test
    void fullJournalStopsSendsToItsQueue() {
        client.create("kept", QueueProperties.DEFAULT.withJournal(true).withJournalQuotaBytes(1_000));
        client.send("kept", Letter.of(1).sized(600));
        client.reader("kept").next();
        client.commit();

        assertRefused(
                ErrorCode.QUOTA_EXCEEDED, () -> client.send("kept", Letter.of(2).sized(600)));
    }

    @Test
    void whatATransactionTakesFromAFullQueueMakesRoomForWhatItSendsThere() {
        client.create("full", QueueProperties.DEFAULT.withQuotaBytes(1_000));
        client.send("full", Letter.of(1).sized(600));

        client.reader("full").next();
        client.sendAll("full", Stream.of(Letter.of(2).sized(600)));

        assertThat(client.texts("full")).containsExactly("2");
    }

    @Test
    void onlyASendToATransactionalQueueIsATransactionByItself() {
        client.create("ledger", QueueProperties.DEFAULT.withKind(QueueProperties.Kind.TRANSACTIONAL));

        client.send("ledger", Letter.of(1));
        client.send("q", Letter.of(2));

        assertThat(client.browse("ledger", "").get(0).arrival().last()).isTrue();
        assertThat(client.browse("q", "").get(0).arrival().last()).isFalse();
    }

    private List<Long> bodiesWithoutAnEntry() throws IOException {
        rig.flush();
        rig.cutPower();
        Survey.Gauge unseen = (done, total) -> {};
        try (Survey survey = Survey.of(rig.disk);
                Census census = Census.empty(survey, new MemoryDisk())) {
            census.take(new Recount(survey, census, unseen), unseen);
            List<Long> loose = new ArrayList<>();
            census.forEachLooseBody(loose::add);
            return loose;
        }
    }
}
