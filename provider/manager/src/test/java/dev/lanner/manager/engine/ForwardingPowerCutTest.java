package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A shop sends to a head office, directly or through a relay, while links are cut at any frame and power fails anywhere. */
class ForwardingPowerCutTest {
    private static final int ON_ARRIVAL = 1;

    private final List<Sent> sent = new ArrayList<>();
    private final List<Sent> prepared = new ArrayList<>();
    private final Set<String> purged = new HashSet<>();
    private Random random;
    private Mesh mesh;
    private Mesh.Node hq;
    private Mesh.Node shop;
    private int step;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 12));
    }

    /** What the shop was told had been sent. */
    private record Sent(Letter letter, String queue, int transaction) {
        String text() {
            return letter.text;
        }

        boolean has(String property) {
            return letter.properties.containsKey(property);
        }

        Reason refusal() {
            return queue.equals("missing")
                    ? Reason.BAD_DESTINATION
                    : transaction != 0 && queue.equals("b") ? Reason.NOT_TRANSACTIONAL_QUEUE : Reason.NONE;
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMessageArrivesOnceAndInOrderOrIsADeadLetterAtItsSender(long seed) {
        build(seed);
        run(1_500, seed % 2 == 1);
        finish();

        List<QueuedMessage> arrived = browse(hq, "a", "b");
        Map<String, List<Reason>> fates = Stream.concat(arrived.stream(), deadLetters().stream())
                .collect(Collectors.groupingBy(
                        Letter::textOf, Collectors.mapping(QueuedMessage::reason, Collectors.toList())));
        assertThat(fates.keySet()).isSubsetOf(sent.stream().map(Sent::text).toList());
        sent.forEach(each -> checkFates(each, fates.getOrDefault(each.text(), List.of())));
        checkOrder(arrived.stream().map(Letter::textOf).toList());
        checkTransactions(arrived);
        assertThat(browse(shop, "receipts"))
                .extracting(receipt -> MessageView.of(receipt.head()).correlationId())
                .containsExactlyInAnyOrderElementsOf(arrived.stream()
                        .map(message -> MessageView.of(message.head()))
                        .filter(message -> message.properties().containsKey(PropertyNames.ACKNOWLEDGE))
                        .map(message -> new CorrelationId.Text(message.id().toString()))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRestoredSenderLosesNothingNewAndFlagsWhatComesTwice(long seed) {
        build(seed);
        run(random.nextInt(300), false);
        Runnable restore = shop.backUp();
        List<Sent> sentBefore = List.copyOf(sent);
        List<Sent> preparedBefore = List.copyOf(prepared);
        run(random.nextInt(200), false);
        restore.run();
        sent.retainAll(sentBefore);
        prepared.clear();
        prepared.addAll(preparedBefore);
        run(200, false);
        mesh.heal();
        if (shop.peer(seed % 3 == 0 ? "relay" : "hq").link().state() != LinkState.CONNECTED) {
            shop.change(new PeerChange.Renew(new UUID(seed + 1, 1)));
        }
        run(100, false);
        finish();

        List<QueuedMessage> arrived = browse(hq, "a", "b");
        Set<String> unflagged = new HashSet<>();
        for (QueuedMessage message : arrived) {
            assertThat(message.deliveryCount() > 1 || unflagged.add(Letter.textOf(message)))
                    .as("%s comes once, or is flagged", Letter.textOf(message))
                    .isTrue();
        }
        assertThat(arrived.stream().map(Letter::textOf))
                .containsAll(sent.stream()
                        .filter(each -> each.letter().persistent
                                && each.refusal() == Reason.NONE
                                && !each.has(PropertyNames.TIME_TO_REACH_QUEUE))
                        .map(Sent::text)
                        .toList());
    }

    private void build(long seed) {
        random = new Random(seed * 7919);
        mesh = new Mesh(seed);
        long memory = seed / 2 % 2 == 0 ? 64 * 1024 : 4 * 1024 * 1024;
        hq = mesh.add("hq", memory);
        shop = mesh.add("shop", memory);
        if (seed % 3 == 0) {
            mesh.add("relay", memory).dials("hq");
            shop.dials("relay").reaches("hq", "relay");
            hq.knows(PeerSettings.at("relay", "")).reaches("shop", "relay");
        } else {
            shop.dials("hq");
            hq.knows(PeerSettings.at("shop", seed % 3 == 1 ? "shop" : ""));
        }
        shop.owner.create("receipts");
        hq.owner
                .create("a")
                .create(
                        "b",
                        QueueProperties.DEFAULT
                                .withKind(QueueProperties.Kind.NON_TRANSACTIONAL)
                                .withQuotaBytes(3_000));
    }

    private void run(int steps, boolean purges) {
        List<Mesh.Node> nodes = List.copyOf(mesh.nodes.values());
        for (int until = step + steps; step < until; step++) {
            Mesh.Node node = nodes.get(random.nextInt(nodes.size()));
            Mesh.Wire wire = mesh.wires.isEmpty() ? null : mesh.wires.get(random.nextInt(mesh.wires.size()));
            int action = random.nextInt(1_000);
            if (action < 60) {
                send();
            } else if (action < 65) {
                decide();
            } else if (action < 72) {
                administer(purges);
            } else if (action < 76) {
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
    }

    private void send() {
        String queue = List.of("a", "a", "a", "b", "b", "missing").get(random.nextInt(6));
        boolean transacted = random.nextInt(3) == 0;
        int priority = transacted ? 4 : List.of(1, 4, 4, 8).get(random.nextInt(4));
        List<Sent> batch = new ArrayList<>();
        for (int i = transacted ? random.nextInt(6) : 0; i >= 0; i--) {
            Letter letter = Letter.of(step + "." + i)
                    .priority(priority)
                    .deadLetter(true)
                    .sized(random.nextInt(25) == 0 && queue.equals("a") ? 600_000 : random.nextInt(900));
            if (random.nextInt(6) == 0) {
                letter.with(PropertyNames.TIME_TO_REACH_QUEUE, 1_000);
            }
            if (random.nextInt(4) == 0) {
                letter.with(PropertyNames.ACKNOWLEDGE, ON_ARRIVAL).with(PropertyNames.ADMIN_QUEUE, "receipts");
            } else if (!transacted && random.nextInt(5) == 0) {
                letter.express();
            }
            batch.add(new Sent(letter, queue, transacted ? step + 1 : 0));
        }
        if (!transacted) {
            shop.owner.send(queue + "@hq", batch.get(0).letter());
            sent.addAll(batch);
        } else if (prepared.isEmpty() && random.nextBoolean()) {
            shop.owner.take(step + 1, BranchStep.START);
            batch.forEach(each -> shop.owner.post(queue + "@hq", each.letter(), true));
            shop.owner.take(step + 1, BranchStep.END, BranchStep.PREPARE);
            prepared.addAll(batch);
        } else {
            shop.owner.sendAll(queue + "@hq", batch.stream().map(Sent::letter));
            sent.addAll(batch);
        }
    }

    private void decide() {
        if (!prepared.isEmpty()) {
            boolean commits = random.nextInt(4) != 0;
            shop.owner.take(prepared.get(0).transaction(), commits ? BranchStep.COMMIT : BranchStep.ROLLBACK);
            sent.addAll(commits ? prepared : List.of());
            prepared.clear();
        }
    }

    private void administer(boolean purges) {
        List<OutgoingStatus> outgoing = shop.outgoing();
        if (!outgoing.isEmpty()) {
            String queue = outgoing.get(random.nextInt(outgoing.size())).queue().name();
            if (purges && random.nextBoolean()) {
                shop.owner.post(new QueueOperation.PurgeQueue(queue), true);
                sent.stream()
                        .filter(each -> queue.endsWith("/" + each.queue()))
                        .forEach(each -> purged.add(each.text()));
            } else {
                shop.owner.call(new QueueOperation.PauseQueue(queue, random.nextInt(3) == 0));
            }
        }
    }

    private void finish() {
        decide();
        shop.outgoing()
                .forEach(each -> shop.owner.call(
                        new QueueOperation.PauseQueue(each.queue().name(), false)));
        QueueStatus full = hq.owner.status("b");
        hq.owner.call(new QueueOperation.SetQueue(
                "b", 0, full.settings(), full.properties().withQuotaBytes(QueueProperties.UNLIMITED)));
        mesh.heal();
        mesh.heal();
        assertThat(mesh.nodes.values().stream().flatMap(node -> node.outgoing().stream()))
                .allMatch(queue -> queue.queue().messages() == 0);
    }

    /** An arrival has the reason NONE. Only an unconfirmed message may have a second fate, and only an express one none. */
    private void checkFates(Sent each, List<Reason> fates) {
        Set<Reason> allowed = EnumSet.of(each.refusal());
        if (each.has(PropertyNames.TIME_TO_REACH_QUEUE)) {
            allowed.add(Reason.REACH_TIMEOUT);
        }
        if (purged.contains(each.text())) {
            allowed.addAll(Set.of(Reason.UNCONFIRMED, Reason.PURGED_ON_THE_WAY));
        }
        assertThat(fates)
                .as("the fates of %s", each.text())
                .isSubsetOf(allowed)
                .doesNotHaveDuplicates()
                .hasSizeBetween(each.letter().persistent ? 1 : 0, fates.contains(Reason.UNCONFIRMED) ? 2 : 1);
    }

    private void checkOrder(List<String> arrived) {
        for (List<Sent> lane : sent.stream()
                .collect(Collectors.groupingBy(each -> each.queue() + each.letter().priority))
                .values()) {
            List<String> inOrder =
                    lane.stream().map(Sent::text).filter(arrived::contains).toList();
            assertThat(arrived.stream().filter(inOrder::contains).toList()).isEqualTo(inOrder);
        }
    }

    /** A transaction arrives as one, and without a message only if that one's time ran out. */
    private void checkTransactions(List<QueuedMessage> arrived) {
        Map<String, Long> numbers = arrived.stream()
                .collect(Collectors.toMap(
                        Letter::textOf, message -> message.arrival().transaction()));
        Set<Long> used = new HashSet<>();
        for (List<Sent> members : sent.stream()
                .filter(each -> each.transaction() != 0)
                .collect(Collectors.groupingBy(Sent::transaction))
                .values()) {
            List<Long> arrivedIn = members.stream()
                    .filter(each -> numbers.containsKey(each.text()) || !each.has(PropertyNames.TIME_TO_REACH_QUEUE))
                    .map(each -> numbers.getOrDefault(each.text(), 0L))
                    .distinct()
                    .toList();
            assertThat(arrivedIn).hasSizeLessThan(2).allMatch(number -> number == 0 || used.add(number));
        }
    }

    private List<QueuedMessage> deadLetters() {
        return browse(shop, "system$;deadletter", "system$;deadxact");
    }

    private static List<QueuedMessage> browse(Mesh.Node node, String... queues) {
        return Stream.of(queues)
                .flatMap(queue -> node.owner.browse(queue, "").stream())
                .toList();
    }
}
