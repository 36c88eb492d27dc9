package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageOperation.Seize.Purpose;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.Use;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeizingTest {
    private final Rig rig = new Rig(1, 64 * 1024);
    private final WireClient client = rig.client();
    private final WireClient tool = rig.client();

    @Test
    void inventoryShowsEveryMessageOnceInOrderWhateverItsState() {
        client.create("q")
                .send(
                        "q",
                        IntStream.range(0, 3000)
                                .mapToObj(n -> Letter.of(n)
                                        .with("n", n)
                                        .persistent(n % 3 != 0)
                                        .delayed(n % 7 == 1 ? 60_000 : 0))
                                .toArray(Letter[]::new));
        var reader = client.reader("q");
        IntStream.range(0, 20).forEach(n -> reader.next());
        reader.reportHanded();

        assertThat(texts(tool.inventory("q", "")))
                .isEqualTo(IntStream.range(0, 3000).mapToObj(String::valueOf).toList());
        assertThat(texts(tool.inventory("q", "n < 3 OR n = 2999"))).containsExactly("0", "1", "2", "2999");
        assertThat(texts(
                        tool.inventory("q", "JMS_Lanner_LookupId = " + keys("q").get(8))))
                .containsExactly("8");
    }

    @Test
    void seizingFreesAPausedOrderedQueueFromTheMessageThatBlocksIt() {
        client.create("q", new QueueSettings(0, 0, 60_000, 60_000, true))
                .send("q", Letter.of("bad"), Letter.of("good"));
        var reader = client.reader("q");
        reader.next();
        client.rollback();
        client.call(new QueueOperation.PauseQueue("q", true));

        seize("q", keys("q").subList(0, 1), Purpose.MOVE, "q;poison");
        tool.commit();

        client.call(new QueueOperation.PauseQueue("q", false));
        assertThat(reader.nextText()).isEqualTo("good");
        assertThat(tool.texts("q;poison")).containsExactly("bad");
    }

    @Test
    void movedMessageKeepsTheDelayThatItsSenderGaveIt() {
        client.create("q").send("q", Letter.of("later").delayed(5000));
        seize("q", keys("q"), Purpose.MOVE, "q;aside");
        tool.commit();
        rig.advance(2000);

        assertThat(tool.inventory("q;aside", ""))
                .extracting(QueuedMessage::millisToWait)
                .containsExactly(3001L);
        rig.advance(3001);
        assertThat(client.reader("q;aside").drain()).containsExactly("later");
    }

    @Test
    void messageThatAClientMayYetReportAsAcknowledgedIsLeftAlone() {
        client.create("q").send("q", Letter.of("done"));
        QueuedMessage done = client.reader("q", "", true).next();
        client.die();

        assertThat(seize("q", keys("q"), Purpose.MOVE, "q;aside")).isEmpty();
        client.reconnect(done.ref());
        assertThat(tool.status("q").messages()).isZero();
    }

    @Test
    void heldAndMissingMessagesAreLeftOut() {
        client.create("q").send("q", Letter.of("held"), Letter.of("free"));
        List<Long> keys = keys("q");
        client.reader("q").next();

        assertThat(seize("q", List.of(keys.get(0), keys.get(1), keys.get(1), 5L), Purpose.DISCARD, ""))
                .containsExactly(keys.get(1));
    }

    @Test
    void rollbackLostLinkAndCrashAllPutMessagesBackAsTheyWere() {
        client.create("q")
                .send(
                        "q",
                        Letter.of("ready"),
                        Letter.of("delayed").delayed(5000),
                        Letter.of("grouped").with("JMSXGroupID", "g"));
        List<Long> keys = keys("q");

        assertThat(seize("q", keys, Purpose.DISCARD, "")).isEqualTo(keys);
        tool.rollback();
        assertThat(seize("q", keys, Purpose.DISCARD, "")).isEqualTo(keys);
        tool.die();
        tool.connect();
        assertThat(seize("q", keys, Purpose.DISCARD, "")).isEqualTo(keys);
        rig.crashAndRestart();

        var after = rig.client();
        assertThat(after.inventory("q", ""))
                .extracting(QueuedMessage::deliveryCount)
                .containsExactly(1, 1, 1);
        var reader = after.reader("q");
        assertThat(reader.drain()).containsExactly("ready", "grouped");
        rig.advance(5001);
        assertThat(reader.drain()).containsExactly("delayed");
    }

    @Test
    void rollbackThatOvertakesTheStoreLeavesNothingForTheNextCommit() {
        client.create("q").send("q", Letter.of("a").delayed(5000));
        tool.post(new MessageOperation.Seize("q", keys("q"), Purpose.DISCARD, ""), true);
        tool.rollback();
        tool.commit();

        assertThat(tool.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::held)
                .containsExactly(1L, 0L);
    }

    @Test
    void passingOnIsSilentAndDiscardingCountsAsAPurge() {
        client.create("admin").create("q", QueueProperties.DEFAULT.withJournal(true));
        for (String text : List.of("passed", "discarded")) {
            client.send("q", Letter.of(text).with("JMS_Lanner_Acknowledge", 10).with("JMS_Lanner_AdminQueue", "admin"));
        }
        List<Long> keys = keys("q");

        seize("q", keys.subList(0, 1), Purpose.PASS_ON, "");
        seize("q", keys.subList(1, 2), Purpose.DISCARD, "");
        tool.commit();

        assertThat(tool.browse("admin", ""))
                .extracting(Letter::textOf, QueuedMessage::reason)
                .containsExactly(tuple("discarded", Reason.QUEUE_PURGED));
        assertThat(tool.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::journalMessages)
                .containsExactly(0L, 0L);
    }

    @Test
    void batchSendsToEveryKindOfQueueAtItsCommit() {
        for (QueueProperties.Kind kind : QueueProperties.Kind.values()) {
            client.create(kind.name(), QueueProperties.DEFAULT.withKind(kind));
            tool.post(kind.name(), Letter.of("a"), Use.SEND_IN_BATCH);
            assertThat(client.texts(kind.name())).isEmpty();
        }
        tool.commit();

        assertThat(QueueProperties.Kind.values())
                .allSatisfy(kind -> assertThat(client.browse(kind.name(), ""))
                        .singleElement()
                        .matches(message -> (message.arrival().transaction() == 0)
                                == (kind == QueueProperties.Kind.NON_TRANSACTIONAL)));
    }

    @Test
    void seizingTakesTheRightToReceiveAndOnAPausedQueueToResume() {
        var users = new Users(rig);
        WireClient clerk = users.add("clerk");
        users.admin.create("q").send("q", Letter.of("a"));
        var seize = new MessageOperation.Seize("q", List.of(1L), Purpose.DISCARD, "");

        Users.assertDenied(() -> clerk.inventory("q", ""));
        users.allow("clerk", "q", Right.PEEK);
        Users.assertDenied(() -> clerk.call(seize));
        users.allow("clerk", "q", Right.RECEIVE);
        clerk.call(seize);
        users.admin.call(new QueueOperation.PauseQueue("q", true));
        Users.assertDenied(() -> clerk.call(seize));
    }

    private List<Long> keys(String queue) {
        return tool.inventory(queue, "").stream()
                .map(message -> message.ref().lookupId())
                .toList();
    }

    private List<Long> seize(String queue, List<Long> keys, Purpose purpose, String target) {
        return ((Response.Seized) tool.call(new MessageOperation.Seize(queue, keys, purpose, target))).lookupIds();
    }

    private static List<String> texts(List<QueuedMessage> messages) {
        return messages.stream().map(Letter::textOf).toList();
    }
}
