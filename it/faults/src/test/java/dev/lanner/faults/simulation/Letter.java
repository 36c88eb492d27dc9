package dev.lanner.faults.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One message that was sent, and all that has been seen of it since. */
final class Letter {
    static final String RECEIPTS = "receipts";
    private static final int ALL_RECEIPTS = 15;

    final int number;
    final Unit unit;
    final String destination;

    /** The queues that must each get a copy, as {@code queue@machine}. */
    final List<String> targets;

    /** Letters of one stream must arrive in order. */
    final String stream;

    final boolean persistent;
    final boolean wantsReceipts;
    final int priority;
    final long timeToLive;
    final long delay;
    final long sentAt;
    final List<Taking> takings = new ArrayList<>();
    final List<Reason> deadLetters = new ArrayList<>();
    final List<Reason> receipts = new ArrayList<>();
    final List<String> remainsIn = new ArrayList<>();
    int journalCopies;
    byte[] bytes;

    private final int size;
    private final String group;

    /** What became of a copy, if the unit took effect. */
    record Taking(String place, Fate fate, Unit unit) {}

    enum Fate {
        CONSUMED,
        /** Automatically, so that it may come again until the acknowledgement is known to be on disk. */
        ACKNOWLEDGED,
        /** A tool has sent something else in its place. */
        PASSED_ON
    }

    Letter(
            int number,
            Unit unit,
            String destination,
            List<String> targets,
            String sender,
            boolean plain,
            Timeline timeline) {
        this.number = number;
        this.unit = unit;
        this.destination = destination;
        this.targets = targets;
        persistent = plain || !timeline.oneIn(6);
        wantsReceipts = !plain && timeline.oneIn(3);
        priority = plain || !timeline.oneIn(3) ? 4 : timeline.below(10);
        timeToLive = plain || !timeline.oneIn(8) ? 0 : 1 + timeline.spread(5000);
        delay = plain || !timeline.oneIn(10) ? 0 : 1 + timeline.spread(3000);
        size = plain ? 8 : timeline.oneIn(150) ? 300_000 : timeline.spread(8000);
        group = plain || destination.startsWith("strict") || !timeline.oneIn(8) ? null : "g" + timeline.below(3);
        sentAt = timeline.now();
        stream = sender + " " + destination + " " + priority;
    }

    /** Whether nothing can take it from that machine's archive once its unit has taken effect there. */
    boolean staysInArchiveOf(Machine machine) {
        return persistent
                && timeToLive + delay == 0
                && destination.equals(World.ARCHIVE)
                && targets.get(0).endsWith("@" + machine.name);
    }

    /** A branch may still be in doubt when its coordinator has decided. */
    boolean mustBeInArchiveOf(Machine machine) {
        return unit.state() == Unit.State.DONE && !unit.twoPhase && staysInArchiveOf(machine);
    }

    void encode(MessageId id) {
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put("n", number);
        properties.put("even", number % 2 == 0);
        if (persistent) {
            properties.put(PropertyNames.DEAD_LETTER, true); // So that not even a purge lets it vanish.
        }
        if (wantsReceipts) {
            properties.put(PropertyNames.ACKNOWLEDGE, ALL_RECEIPTS);
            properties.put(PropertyNames.ADMIN_QUEUE, RECEIPTS);
        }
        if (group != null) {
            properties.put("JMSXGroupID", group);
        }
        byte[] body = (number + " ").repeat(1 + size / (number + " ").length()).getBytes(UTF_8);
        bytes = new Envelope(
                        id,
                        QueueName.parse(destination),
                        persistent,
                        priority,
                        1,
                        timeToLive,
                        delay,
                        new CorrelationId.Text("c" + number),
                        null,
                        null,
                        properties)
                .encode(BodyType.BYTES, ByteBuffer.wrap(body))
                .joined();
    }

    @Override
    public String toString() {
        return "Message %d (%s from %s to %s, %s is %s, ttl %d, delay %d; taken %s; remains in %s; dead letters %s; receipts %s)"
                .formatted(
                        number,
                        persistent ? "persistent" : "express",
                        unit.machine.name,
                        targets,
                        unit.key(),
                        unit.state(),
                        timeToLive,
                        delay,
                        takings.stream()
                                .map(taking -> taking.place() + " " + taking.fate() + " "
                                        + taking.unit().state())
                                .toList(),
                        remainsIn,
                        deadLetters,
                        receipts);
    }
}
