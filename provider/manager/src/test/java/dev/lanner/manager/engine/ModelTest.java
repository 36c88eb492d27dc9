package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Requests;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageOperation.Way;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs of MSMQ's operations, with restarts and too little memory, beside a model made of lists. */
class ModelTest {
    private static final List<String> TARGETS = List.of("q", "t");
    private static final List<String> SOURCES = List.of("q", "q;later", "t");
    private static final List<String> RECORDS =
            List.of("admin", "q;journal", "system$;journal", "system$;deadletter", "system$;deadxact");

    private final Map<String, List<Item>> model = new LinkedHashMap<>();
    private Random random;
    private Rig rig;
    private WireClient client;
    private int letters;
    private int branches;

    private record Item(
            Letter letter,
            boolean transactional,
            int acknowledge,
            boolean journal,
            Boolean deadLetter,
            long expiresAt,
            Reason reason) {
        Item as(Reason why) {
            return new Item(letter, transactional, 0, false, false, Long.MAX_VALUE, why);
        }

        int rank() {
            return transactional ? 0 : letter.priority;
        }

        boolean survivesRestart() {
            return letter.persistent || transactional;
        }

        @Override
        public String toString() {
            boolean positive = reason != Reason.NONE && !reason.isNegative();
            return letter.text + " " + reason + " " + (positive ? "no body" : letter.text);
        }
    }

    static IntStream seeds() {
        return PowerCutTest.seeds();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyQueueHoldsWhatTheModelSays(int seed) {
        random = new Random(seed);
        rig = new Rig(seed, 16 * 1024);
        client = rig.client().create("admin");
        var atOnce = new QueueSettings(0, 1000, 0, 0, false);
        client.call(new QueueOperation.CreateQueue("q", atOnce, QueueProperties.DEFAULT.withJournal(true)));
        client.call(new QueueOperation.CreateQueue(
                "t", atOnce, QueueProperties.DEFAULT.withKind(QueueProperties.Kind.TRANSACTIONAL)));
        SOURCES.forEach(queue -> model.put(queue, new ArrayList<>()));
        RECORDS.forEach(queue -> model.put(queue, new ArrayList<>()));
        for (int step = 0; step < 300; step++) {
            step();
            if (step % 30 == 29) {
                audit();
            }
        }
        assertThat(model.get("admin")).isNotEmpty();
    }

    private void step() {
        int choice = random.nextInt(40);
        if (choice < 14) {
            String queue = pick(TARGETS);
            Item item = newItem(queue);
            client.send(queue, item.letter());
            arrive(queue, item);
        } else if (choice < 28) {
            transact();
        } else if (choice < 34) {
            look(pick(SOURCES));
        } else if (choice < 37) {
            passTime();
        } else if (choice < 38) {
            purge(pick(SOURCES));
        } else {
            restart();
        }
    }

    /** Takes one message by its lookup id and sends a few, in a local transaction or in a branch that outlives a crash. */
    private void transact() {
        boolean xa = random.nextInt(3) == 0;
        boolean commit = random.nextInt(4) > 0;
        List<Runnable> effects = new ArrayList<>();
        if (xa) {
            client.take(++branches, BranchStep.START);
        }
        String source = pick(SOURCES);
        Item taken = model.get(source).isEmpty() ? null : pick(model.get(source));
        if (taken != null) {
            effects.add(receive(source, taken));
        }
        for (int sends = random.nextInt(3) + (taken == null ? 1 : 0); sends > 0; sends--) {
            String queue = pick(TARGETS);
            Item item = newItem(queue);
            client.post(queue, item.letter(), true);
            effects.add(effects.size() - (taken == null ? 0 : 1), () -> arrive(queue, item)); // Before a move.
        }
        if (xa) {
            client.take(branches, BranchStep.END, BranchStep.PREPARE);
            if (random.nextBoolean()) {
                restartKeeping(taken);
            }
            client.take(branches, commit ? BranchStep.COMMIT : BranchStep.ROLLBACK);
        } else if (commit) {
            client.commit();
        } else {
            client.rollback();
        }
        if (commit) {
            effects.forEach(Runnable::run);
        }
    }

    private Runnable receive(String source, Item item) {
        long lookupId = client.browse(source, "")
                .get(model.get(source).indexOf(item))
                .ref()
                .lookupId();
        var reader = client.reader(source, PropertyNames.LOOKUP_ID + " = " + lookupId, false);
        QueuedMessage message = reader.next();
        assertThat(describe(message)).isEqualTo(item.toString());
        reader.reportHanded();
        client.post(new ConsumerOperation.Unsubscribe(reader.consumer), false);
        int verdict = random.nextInt(4);
        String other = source.equals("q") ? "q;later" : "q";
        if (verdict == 0) {
            client.call(new MessageOperation.RejectAtCommit(message.ref()));
        } else if (verdict == 1 && !item.transactional()) {
            client.call(new MessageOperation.MoveAtCommit(message.ref(), other));
        }
        return () -> {
            model.get(source).remove(item);
            if (verdict == 0) {
                lose(item, Reason.REJECTED, wantsDeadLetter(item));
            } else if (verdict == 1 && !item.transactional()) {
                insert(other, item);
            } else {
                consume(item);
            }
        };
    }

    private void look(String queue) {
        List<QueuedMessage> all = client.browse(queue, "");
        int at = random.nextInt(all.size() + 1);
        long from = at == all.size() ? Long.MAX_VALUE : all.get(at).ref().lookupId();
        List<String> expected = model.get(queue).stream().map(Item::toString).toList();
        assertThat(peek(queue, from, Way.PREVIOUS)).isEqualTo(expected.subList(Math.max(0, at - 1), at));
        assertThat(peek(queue, from, Way.NEXT))
                .isEqualTo(expected.stream().skip(at + 1L).limit(1).toList());
        for (int next = at + 1; next < Math.min(all.size(), at + 4); next++) {
            assertThat(peek(queue, all.get(next).ref().lookupId(), Way.NEXT))
                    .isEqualTo(expected.stream().skip(next + 1L).limit(1).toList());
        }
    }

    private void passTime() {
        rig.advance(1000);
        rig.tick();
        rig.advance(1000);
        for (String queue : SOURCES) {
            for (Item item : List.copyOf(model.get(queue))) {
                if (item.expiresAt() <= rig.wall) {
                    model.get(queue).remove(item);
                    lose(item, Reason.EXPIRED, wantsDeadLetter(item));
                }
            }
        }
    }

    private void purge(String queue) {
        client.call(new QueueOperation.PurgeQueue(queue));
        model.get(queue).forEach(item -> lose(item, Reason.QUEUE_PURGED, Boolean.TRUE.equals(item.deadLetter())));
        model.get(queue).clear();
    }

    private void restart() {
        restartKeeping(null);
    }

    /** A prepared branch keeps even an express message. */
    private void restartKeeping(Item inDoubt) {
        if (random.nextBoolean()) {
            rig.flush();
            rig.crashAndRestart();
        } else {
            rig.restart();
        }
        client = rig.client();
        model.values().forEach(items -> items.removeIf(item -> !item.survivesRestart() && !item.equals(inDoubt)));
    }

    private Item newItem(String queue) {
        int acknowledge = random.nextInt(16);
        boolean journal = random.nextInt(4) == 0;
        Boolean deadLetter = random.nextBoolean() ? null : random.nextBoolean();
        long lifetime = random.nextInt(4) == 0 ? 500 + 2000L * random.nextInt(3) : 0;
        Letter letter = Letter.of(letters)
                .with("n", letters++)
                .persistent(random.nextInt(4) > 0)
                .priority(random.nextInt(3))
                .sized(random.nextInt(40) == 0 ? 300_000 : random.nextInt(1500))
                .living(lifetime)
                .with(PropertyNames.ACKNOWLEDGE, acknowledge)
                .with(PropertyNames.ADMIN_QUEUE, "admin")
                .with(PropertyNames.JOURNAL, journal)
                .with(PropertyNames.DEAD_LETTER, deadLetter);
        long expiresAt = lifetime == 0 ? Long.MAX_VALUE : rig.wall + lifetime;
        return new Item(letter, queue.equals("t"), acknowledge, journal, deadLetter, expiresAt, Reason.NONE);
    }

    private void arrive(String queue, Item item) {
        insert(queue, item);
        record("admin", item, Reason.REACHED_QUEUE, (item.acknowledge() & Requests.POSITIVE_ARRIVAL) != 0);
        record("system$;journal", item, Reason.NONE, item.journal() && !item.transactional());
    }

    private void insert(String queue, Item item) {
        List<Item> items = model.get(queue);
        items.add(
                (int) items.stream()
                        .filter(other -> other.rank() >= item.rank())
                        .count(),
                item);
    }

    private void consume(Item item) {
        record("q;journal", item, Reason.NONE, !item.transactional());
        record("admin", item, Reason.RECEIVED, (item.acknowledge() & Requests.POSITIVE_RECEIVE) != 0);
        record("system$;journal", item, Reason.NONE, item.journal() && item.transactional());
    }

    private void lose(Item item, Reason reason, boolean deadLetter) {
        record("admin", item, reason, (item.acknowledge() & Requests.NEGATIVE_RECEIVE) != 0);
        record(item.transactional() ? "system$;deadxact" : "system$;deadletter", item, reason, deadLetter);
    }

    private void record(String queue, Item item, Reason reason, boolean wanted) {
        if (wanted) {
            model.get(queue).add(item.as(reason));
        }
    }

    private static boolean wantsDeadLetter(Item item) {
        return item.deadLetter() == null ? item.survivesRestart() : item.deadLetter();
    }

    private void audit() {
        long machineBytes = 0;
        for (String queue : model.keySet()) {
            List<QueuedMessage> messages = client.browse(queue, "");
            List<String> found = messages.stream().map(ModelTest::describe).toList();
            List<String> expected =
                    model.get(queue).stream().map(Item::toString).toList();
            if (SOURCES.contains(queue)) {
                assertThat(found).as(queue).isEqualTo(expected);
            } else {
                assertThat(found).as(queue).containsExactlyInAnyOrderElementsOf(expected);
            }
            long bytes = messages.stream()
                    .mapToLong(message -> message.head().length + (message.parts() > 1 ? laterBytes(message) : 0))
                    .sum();
            assertThat(client.status(queue).messages()).as(queue).isEqualTo(found.size());
            assertThat(client.status(queue).bytes()).as(queue).isEqualTo(bytes);
            machineBytes += bytes;
        }
        var machine = (Response.Machine) client.call(new ManagerOperation.DescribeMachine());
        assertThat(machine.status().bytes()).isEqualTo(machineBytes);
    }

    private static long laterBytes(QueuedMessage large) {
        return 300_000L - MessageView.of(large.head()).body().remaining();
    }

    private List<String> peek(String queue, long from, Way way) {
        var page = (Response.Page) client.call(new MessageOperation.Browse(queue, "", from, way, 0, true));
        return page.messages().stream().map(ModelTest::describe).toList();
    }

    private static String describe(QueuedMessage message) {
        MessageView view = MessageView.of(message.head());
        return view.properties().get("n") + " " + message.reason() + " "
                + (view.body() == null ? "no body" : Letter.textOf(message));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
