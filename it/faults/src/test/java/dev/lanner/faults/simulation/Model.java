package dev.lanner.faults.simulation;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** What clients have done and seen. It knows the promises, and nothing of how a queue manager keeps them. */
final class Model {
    final List<Letter> letters = new ArrayList<>();
    final List<Unit> units = new ArrayList<>();

    private final World world;
    private final Set<MessageId> ids = new HashSet<>();
    private final Set<String> handedOver = new HashSet<>();
    private final Map<String, NavigableMap<Integer, Long>> lookupIdsByStream = new HashMap<>();

    Model(World world) {
        this.world = world;
    }

    Unit newUnit(Machine machine) {
        units.add(new Unit(units.size(), machine));
        return units.get(units.size() - 1);
    }

    /** A plain letter is small, persistent and without timers. */
    Letter newLetter(Unit unit, Machine from, String destination, Object sender, boolean plain) {
        int number = letters.size();
        var letter = new Letter(
                number,
                unit,
                destination,
                world.targetsOf(destination, from, number),
                sender.toString(),
                plain,
                world.timeline);
        letters.add(letter);
        unit.letters.add(letter);
        return letter;
    }

    byte[] post(Letter letter, MessageId id) {
        Violation.unless(ids.add(id), "The id %s was given out twice", id);
        world.timeline.trace("an application sends", letter);
        letter.encode(id);
        return letter.bytes;
    }

    /** A message, or its receipt, copy or dead letter, is in sight. So its send must have taken effect. */
    Letter sighted(QueuedMessage message) {
        Letter letter = letterOf(message);
        Unit.State state = letter.unit.state();
        Violation.unless(state == Unit.State.UNKNOWN || state == Unit.State.DONE, "%s has turned up", letter);
        letter.unit.succeed();
        return letter;
    }

    /** The same, in a queue that it was sent to. */
    Letter sightedIn(String place, QueuedMessage message) {
        Letter letter = sighted(message);
        Violation.unless(letter.targets.contains(place), "%s is in %s", letter, place);
        if (message.arrival().moves() == 0) {
            checkOrder(letter, place, message.ref().lookupId());
        }
        return letter;
    }

    /** A client whose link has stalled can read an old delivery after others have had the message again. */
    Letter handedOver(String place, QueuedMessage message, Line line) {
        Letter letter = sightedIn(place, message);
        world.timeline.trace("an application has message " + letter.number, message);
        boolean seenBefore = !handedOver.add(place + " " + message.ref());
        Violation.unless(
                !seenBefore || line.isStale() || message.deliveryCount() > 1, "%s came again without a flag", letter);
        Violation.unless(
                line.isStale()
                        || letter.takings.stream()
                                .noneMatch(taking -> taking.place().equals(place)
                                        && taking.unit().state() == Unit.State.DONE),
                "%s came again after its receive was final",
                letter);
        Violation.unless(
                world.movesClocks || world.timeline.now() >= letter.sentAt + letter.delay, "%s came early", letter);
        return letter;
    }

    void checkBytes(QueuedMessage message, List<byte[]> parts) {
        Letter letter = letterOf(message);
        ByteBuffer whole =
                ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(whole::put);
        MessageView sent = MessageView.of(letter.bytes);
        MessageView got = MessageView.of(whole.array());
        Violation.unless(
                sent.body().equals(got.body()) && sent.id().equals(got.id()) && sent.priority() == got.priority(),
                "%s has changed",
                letter);
    }

    private Letter letterOf(QueuedMessage message) {
        return letters.get((Integer) MessageView.of(message.head()).properties().get("n"));
    }

    /** Lookup ids ascend in queue order. A delayed message arrives when it is due, so it has no place in its stream. */
    private void checkOrder(Letter letter, String place, long lookupId) {
        if (letter.delay == 0) {
            NavigableMap<Integer, Long> stream = lookupIdsByStream.computeIfAbsent(
                    letter.stream + " " + letter.persistent + " " + place, key -> new TreeMap<>());
            stream.put(letter.number, lookupId);
            Map.Entry<Integer, Long> before = stream.lowerEntry(letter.number);
            Map.Entry<Integer, Long> after = stream.higherEntry(letter.number);
            Violation.unless(
                    (before == null || before.getValue() < lookupId) && (after == null || after.getValue() > lookupId),
                    "%s is out of order in %s",
                    letter,
                    stream);
        }
    }
}
