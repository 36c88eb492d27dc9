package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageGroupTest {
    private final Rig rig = new Rig();
    private final WireClient one = rig.client().create("q", new QueueSettings(3, 0, 1_000, 1_000, false));
    private final WireClient two = rig.client();

    @Test
    void othersPassAGroupWhileOneConsumerHasIt() {
        send("a1", "a2", "b1", "a3");
        one.send("q", Letter.of("free"));
        WireClient.Reader first = one.reader("q");
        WireClient.Reader second = two.reader("q");
        assertThat(first.nextText()).isEqualTo("a1");
        first.reportHanded();
        assertThat(second.drain()).containsExactly("b1", "free");
        assertThat(first.nextText()).isEqualTo("a2");
        one.commit();
        assertThat(second.drain()).containsExactly("a3");
    }

    @Test
    void aGroupWaitsForItsRetryAndOthersDoNot() {
        send("a1", "a2", "b1");
        WireClient.Reader reader = one.reader("q");
        reader.next();
        one.rollback();
        assertThat(reader.drain()).containsExactly("b1");
        rig.advance(1_001);
        assertThat(reader.drain()).containsExactly("a1", "a2");
    }

    @Test
    void aPreparedBranchKeepsItsGroupAcrossACrash() {
        send("a1", "a2", "b1");
        one.take(1, BranchStep.START);
        one.reader("q").next();
        one.take(1, BranchStep.END, BranchStep.PREPARE);
        rig.crashAndRestart();
        two.reconnect();
        WireClient.Reader reader = two.reader("q");
        assertThat(reader.drain()).containsExactly("b1");
        two.take(1, BranchStep.COMMIT);
        assertThat(reader.drain()).containsExactly("a2");
    }

    @Test
    void aSessionKeepsItsGroupFromOneConsumerToTheNext() {
        send("a1", "a2");
        WireClient.Reader first = one.reader("q");
        first.next();
        first.close();
        assertThat(two.reader("q").drain()).isEmpty();
        assertThat(one.reader("q").drain()).containsExactly("a2");
    }

    @Test
    void aMessageIsFoundBehindAThousandOfATakenGroup() {
        send(Stream.concat(IntStream.range(0, 1_000).mapToObj(each -> "a" + each), Stream.of("b1"))
                .toArray(String[]::new));
        rig.restart();
        List.of(one, two).forEach(WireClient::reconnect);
        WireClient.Reader first = one.reader("q");
        first.next();
        first.reportHanded();
        assertThat(two.reader("q").drain()).containsExactly("b1");
    }

    @Test
    void randomConsumersCommitEachGroupInOrderAndNeverShareOne() {
        var random = new Random(5);
        one.call(new QueueOperation.SetQueue("q", 0, new QueueSettings(0, 1, 20, 20, false), QueueProperties.DEFAULT));
        List<String> sent = IntStream.range(0, 600)
                .mapToObj(each -> (char) ('a' + random.nextInt(6)) + "" + each)
                .toList();
        send(sent.toArray(String[]::new));
        List<WireClient> clients = List.of(one, two, rig.client());
        List<WireClient.Reader> readers =
                clients.stream().map(client -> client.reader("q")).toList();
        List<List<String>> inHand =
                Stream.<List<String>>generate(ArrayList::new).limit(3).toList();
        List<String> committed = new ArrayList<>();
        for (int step = 0; step < 100_000 && committed.size() < sent.size(); step++) {
            int who = random.nextInt(3);
            WireClient.Reader reader = readers.get(who);
            int action = random.nextInt(10);
            if (reader.recalled) {
                reader.giveBack();
            } else if (action < 6 && reader.buffer.isEmpty()) {
                reader.ask(ConsumerOperation.Need.WAITING, random.nextInt(5));
            } else if (action < 6) {
                inHand.get(who).add(Letter.textOf(reader.take()));
            } else if (action < 9) {
                clients.get(who).commit();
                committed.addAll(inHand.get(who));
                inHand.get(who).clear();
            } else {
                clients.get(who).rollback();
                inHand.get(who).clear();
            }
            rig.advance(3);
            assertThat(inHand.stream()
                            .flatMap(texts ->
                                    texts.stream().map(text -> text.charAt(0)).distinct()))
                    .doesNotHaveDuplicates();
        }
        assertThat(byGroup(committed)).isEqualTo(byGroup(sent));
    }

    private static Map<Character, List<String>> byGroup(List<String> texts) {
        return texts.stream().collect(Collectors.groupingBy(text -> text.charAt(0)));
    }

    /** The first letter of each text is its group. */
    private void send(String... texts) {
        one.sendAll(
                "q", Stream.of(texts).map(text -> Letter.of(text).with(PropertyNames.GROUP_ID, text.substring(0, 1))));
    }
}
