package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded runs of mixed work on a queue that does not fit in memory. Flushes, the store's work and its answers come in a
 * random order, and the power fails at random calls to the disk. A ledger then accounts for every message.
 */
class PowerCutTest {
    private static final List<String> SELECTORS = List.of("", "", "colour = 0", "JMSCorrelationID = 'c1'");

    private Random random;
    private Rig rig;
    private final List<Actor> actors = new ArrayList<>();
    private final Map<String, Letter> stored = new HashMap<>();
    private final Set<String> consumed = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<String> mayBeGone = new HashSet<>();
    private int letters;
    private boolean wasCut;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingConfirmedIsLostAndNothingComesTwice(int seed) {
        random = new Random(seed);
        rig = new Rig(seed, 32 * 1024);
        rig.client().create("q", new QueueSettings(4, 1, 20, 100, false));
        SELECTORS.forEach(selector -> actors.add(new Actor(rig.client(), selector)));
        for (int life = 0; life < 6; life++) {
            boolean cut = random.nextInt(4) > 0;
            if (cut) {
                rig.disk.cutPowerAtCall(1 + random.nextInt(400));
            }
            try {
                IntStream.range(0, 1500).forEach(n -> step());
            } catch (LannerException e) {
                assertThat(e.code()).as(e.toString()).isEqualTo(ErrorCode.STORE_FAILED);
            }
            if (cut) {
                rig.crashAndRestart();
                wasCut = true;
            } else {
                assertAllAccountedFor();
                rig.restart();
            }
            actors.forEach(Actor::resume);
            stored.values().stream().filter(letter -> !letter.persistent).forEach(letter -> mayBeGone.add(letter.text));
        }
        assertAllAccountedFor();
        assertThat(consumed).isNotEmpty();
    }

    private void step() {
        switch (random.nextInt(16)) {
            case 0 -> rig.flush();
            case 1 -> rig.work();
            case 2 -> rig.answerOneRead();
            case 3, 4 -> rig.engine.endTurn();
            case 5 -> {
                rig.skip(random.nextInt(8));
                if (random.nextInt(20) == 0) {
                    rig.tick();
                }
            }
            default -> actors.get(random.nextInt(actors.size())).step();
        }
    }

    private void assertAllAccountedFor() {
        for (Actor actor : actors) {
            actor.client.connection.lost();
            actor.resume();
        }
        rig.advance(200);
        rig.advance(200);
        if (wasCut) {
            rig.advance(10_000); // One that expired in a consumer's hands before a cut is looked at again only then.
        }
        var auditor = rig.client();
        List<String> present = new ArrayList<>();
        for (String queue : List.of("q", "q;poison", "system$;deadletter")) {
            List<QueuedMessage> messages = auditor.browse(queue, "");
            assertThat(auditor.status(queue).messages())
                    .as("count of %s", queue)
                    .isEqualTo(messages.size());
            assertThat(auditor.status(queue).bytes())
                    .isEqualTo(messages.stream()
                            .mapToLong(message -> message.head().length)
                            .sum());
            assertThat(messages)
                    .extracting(message -> stored.get(Letter.textOf(message)).priority)
                    .isSortedAccordingTo(Comparator.reverseOrder());
            messages.forEach(message -> present.add(Letter.textOf(message)));
        }
        Set<String> expected = new HashSet<>(stored.keySet());
        expected.removeAll(consumed);
        assertThat(present).doesNotHaveDuplicates();
        assertThat(present.stream().filter(text -> !expected.contains(text)))
                .as("came back")
                .isEmpty();
        expected.removeAll(mayBeGone);
        present.forEach(expected::remove);
        assertThat(expected).as("lost").isEmpty();

        for (String selector : SELECTORS) {
            List<String> browsed =
                    auditor.browse("q", selector).stream().map(Letter::textOf).toList();
            assertThat(browsed)
                    .isEqualTo(auditor.texts("q").stream()
                            .filter(text -> selects(selector, stored.get(text)))
                            .toList());
        }
    }

    private static boolean selects(String selector, Letter letter) {
        return selector.isEmpty()
                || (selector.startsWith("colour")
                        ? letter.properties.get("colour").equals(0)
                        : letter.correlationId.equals("c1"));
    }

    private Letter newLetter() {
        return Letter.of(letters++)
                .persistent(random.nextInt(4) > 0)
                .priority(random.nextInt(4) == 0 ? random.nextInt(10) : 4)
                .living(random.nextInt(10) == 0 ? 1 + random.nextInt(150) : 0)
                .delayed(random.nextInt(10) == 0 ? random.nextInt(150) : 0)
                .sized(random.nextInt(2000))
                .with("colour", random.nextInt(3))
                .correlated("c" + random.nextInt(5))
                .deadLetter(true);
    }

    /** A send or a commit whose outcome the client has not learnt yet. */
    private record Pending(long number, List<Letter> sent, List<String> received) {}

    /** A client that sends, and receives in transactions. */
    private final class Actor {
        final WireClient client;
        final String selector;
        final Deque<Pending> pending = new ArrayDeque<>();
        final List<Letter> sent = new ArrayList<>();
        final List<String> received = new ArrayList<>();
        WireClient.Reader reader;

        Actor(WireClient client, String selector) {
            this.client = client;
            this.selector = selector;
            reader = client.reader("q", selector, false);
        }

        void step() {
            while (!pending.isEmpty()
                    && client.answers.containsKey(pending.peek().number())) {
                Pending answered = pending.remove();
                if (client.answers.remove(answered.number()) instanceof Response.Done) {
                    tookEffect(answered);
                }
            }
            if (reader.recalled) {
                reader.giveBack();
            }
            switch (random.nextInt(12)) {
                case 0, 1 -> {
                    Letter letter = newLetter();
                    pending.add(new Pending(client.post("q", letter, false), List.of(letter), List.of()));
                }
                case 2 -> {
                    sent.add(newLetter());
                    client.post("q", sent.get(sent.size() - 1), true);
                }
                case 3 -> {
                    pending.add(new Pending(client.postCommit(), List.copyOf(sent), List.copyOf(received)));
                    endTransaction();
                }
                case 4 -> maybeFail();
                case 5, 6 ->
                    reader.ask(
                            reader.buffer.isEmpty() ? List.of(Need.values()).get(random.nextInt(3)) : Need.NONE,
                            random.nextInt(8));
                default -> receive();
            }
        }

        private void maybeFail() {
            int chance = random.nextInt(30);
            if (chance == 0) {
                client.connection.lost();
                resume();
            } else if (chance < 10) {
                reader.giveBack();
                client.post(new SessionOperation.Rollback(), false);
                client.transactedSends = 0;
                endTransaction();
            }
        }

        private void receive() {
            if (!reader.buffer.isEmpty()) {
                QueuedMessage message = reader.take();
                String text = Letter.textOf(message);
                assertThat(consumed).doesNotContain(text);
                Integer before = counts.put(text, message.deliveryCount());
                if (before != null) {
                    assertThat(message.deliveryCount())
                            .as("count of %s", text)
                            .isGreaterThanOrEqualTo(Math.max(2, before));
                }
                received.add(text);
            }
        }

        void resume() {
            client.reconnect();
            for (Outcome outcome : client.welcome.outcomes()) {
                pending.stream()
                        .filter(change ->
                                change.number() <= outcome.applied() && outcome.refusalOf(change.number()) == null)
                        .forEach(this::tookEffect);
            }
            pending.clear();
            endTransaction();
            reader = client.reader("q", selector, false);
        }

        private void tookEffect(Pending change) {
            change.sent().forEach(letter -> stored.put(letter.text, letter));
            change.received()
                    .forEach(text -> assertThat(consumed.add(text))
                            .as("%s consumed once", text)
                            .isTrue());
        }

        private void endTransaction() {
            sent.clear();
            received.clear();
        }
    }
}
