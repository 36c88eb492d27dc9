package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A shop sends to a head office, directly or through a relay, while links are cut at any frame and power fails anywhere. */
class ForwardingPowerCutTest {
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 30));
    }

    /** What the shop was told had been sent. One that is doomed is for a queue that refuses it. */
    private record Sent(String text, String lane, int transaction, boolean timed, boolean doomed) {}

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMessageArrivesOnceAndInOrderOrIsADeadLetterAtItsSender(long seed) {
        var random = new Random(seed);
        var mesh = new Mesh(seed);
        long memory = random.nextBoolean() ? 64 * 1024 : 4 * 1024 * 1024;
        Mesh.Node hq = mesh.add("hq", memory);
        Mesh.Node shop = mesh.add("shop", memory);
        if (seed % 3 == 0) {
            mesh.add("relay", memory).dials("hq");
            shop.dials("relay").reaches("hq", "relay");
            hq.knows(PeerSettings.at("relay", "")).reaches("shop", "relay");
        } else {
            shop.dials("hq");
            hq.knows(PeerSettings.at("shop", seed % 3 == 1 ? "shop" : ""));
        }
        hq.owner
                .create("a")
                .create(
                        "b",
                        QueueProperties.DEFAULT
                                .withKind(QueueProperties.Kind.NON_TRANSACTIONAL)
                                .withQuotaBytes(3_000));
        List<Mesh.Node> nodes = List.copyOf(mesh.nodes.values());
        List<Sent> sent = new ArrayList<>();
        for (int step = 0; step < 1_500; step++) {
            Mesh.Node node = nodes.get(random.nextInt(nodes.size()));
            Mesh.Wire wire = mesh.wires.isEmpty() ? null : mesh.wires.get(random.nextInt(mesh.wires.size()));
            int action = random.nextInt(1_000);
            if (action < 70) {
                send(shop.owner, random, step, sent);
            } else if (action < 74) {
                node.crashAndRestart();
            } else if (action < 84 && wire != null) {
                wire.cut();
            } else if (action < 140) {
                nodes.forEach(each -> each.rig.skip(150));
                mesh.placeCalls();
            } else if (action < 145) {
                node.rig.tick();
            } else if (action < 300) {
                node.rig.settle();
            } else if (action < 400) {
                node.rig.engine.endTurn();
            } else if (wire != null && !(random.nextBoolean() && wire.moveToCaller())) {
                wire.moveToCalled();
            }
        }
        QueueStatus full = hq.owner.status("b");
        hq.owner.call(new Operation.SetQueue(
                "b", 0, full.settings(), full.properties().withQuotaBytes(QueueProperties.UNLIMITED)));
        mesh.heal();
        mesh.heal();

        assertThat(nodes.stream().flatMap(node -> node.outgoing().stream()))
                .allMatch(queue -> queue.queue().messages() == 0);
        List<QueuedMessage> arrived = Stream.of("a", "b")
                .flatMap(queue -> hq.owner.browse(queue, "").stream())
                .toList();
        List<String> texts = arrived.stream().map(Letter::textOf).toList();
        List<String> dead = shop.deadLetters().stream()
                .map(letter -> letter.split(" ", 2)[0])
                .toList();
        assertThat(Stream.concat(texts.stream(), dead.stream()))
                .containsExactlyInAnyOrderElementsOf(
                        sent.stream().map(Sent::text).toList());
        assertThat(dead)
                .containsAll(sent.stream().filter(Sent::doomed).map(Sent::text).toList());
        assertThat(texts)
                .containsAll(sent.stream()
                        .filter(each -> !each.doomed() && !each.timed())
                        .map(Sent::text)
                        .toList());
        for (List<Sent> lane :
                sent.stream().collect(Collectors.groupingBy(Sent::lane)).values()) {
            List<String> inOrder =
                    lane.stream().map(Sent::text).filter(texts::contains).toList();
            assertThat(texts.stream().filter(inOrder::contains).toList()).isEqualTo(inOrder);
        }
        Map<String, Integer> transactions = sent.stream().collect(Collectors.toMap(Sent::text, Sent::transaction));
        Map<Integer, Set<Long>> arrivedIn = arrived.stream()
                .filter(message -> transactions.get(Letter.textOf(message)) != 0)
                .collect(Collectors.groupingBy(
                        message -> transactions.get(Letter.textOf(message)),
                        Collectors.mapping(message -> message.arrival().transaction(), Collectors.toSet())));
        assertThat(arrivedIn.values()).allMatch(numbers -> numbers.size() == 1).doesNotHaveDuplicates();
    }

    private static void send(WireClient shop, Random random, int step, List<Sent> sent) {
        String queue = List.of("a", "a", "a", "b", "b", "missing").get(random.nextInt(6));
        boolean transacted = random.nextInt(3) == 0;
        boolean timed = !transacted && random.nextInt(5) == 0;
        int priority = transacted ? 4 : List.of(1, 4, 4, 8).get(random.nextInt(4));
        List<Letter> letters = new ArrayList<>();
        for (int i = transacted ? random.nextInt(6) : 0; i >= 0; i--) {
            Letter letter = Letter.of(step + "." + i)
                    .priority(priority)
                    .sized(random.nextInt(25) == 0 && queue.equals("a") ? 600_000 : random.nextInt(900));
            letters.add(timed ? letter.with(PropertyNames.TIME_TO_REACH_QUEUE, 1_000) : letter);
            sent.add(new Sent(
                    letter.text,
                    queue + priority,
                    transacted ? step + 1 : 0,
                    timed,
                    queue.equals("missing") || (transacted && queue.equals("b"))));
        }
        if (transacted) {
            shop.sendAll(queue + "@hq", letters.stream());
        } else {
            shop.send(queue + "@hq", letters.get(0));
        }
    }
}
