package dev.lanner.faults.simulation;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.store.h2.IndexFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** After the storm: sees that work resumes, counts everything that is left, and balances the books. */
final class Audit {
    private static final List<String> DRAINED = List.of(World.JOURNALED, World.STRICT, World.SUBSCRIPTION);

    private final World world;
    private final Model model;
    private final List<Console> consoles;

    Audit(World world) {
        this.world = world;
        model = world.model;
        consoles = world.machines.stream()
                .map(machine -> new Console(world, machine))
                .toList();
    }

    void run(Runnable endPrograms) {
        awaitRest(DRAINED);
        endPrograms.run();
        awaitRest(List.of()); // A commit may still come in over a stalled link.
        consoles.forEach(this::takeStock);
        for (Unit unit : model.units) {
            if (unit.state() == Unit.State.UNKNOWN
                    && unit.hasMemo
                    && !consoleOf(unit.machine)
                            .call(new SessionOperation.ReadMemo(unit.key()))
                            .answer(Response.Text.class)
                            .text()
                            .isEmpty()) {
                unit.succeed();
            }
            world.tally.count(unit.state());
        }
        model.letters.forEach(Books::balance);
        if (world.timeline.oneIn(4)) {
            damageJournal(world.timeline.anyOf(consoles));
        } else if (world.lastBackup != null) {
            world.lastBackup.restoreAndCheck(world, consoleOf(world.lastBackup.machine()));
        }
    }

    private Console consoleOf(Machine machine) {
        return consoles.get(world.machines.indexOf(machine));
    }

    /** At rest, the readers have emptied their queues, all is forwarded, no branch is in doubt and no timer is left. */
    private void awaitRest(List<String> read) {
        long deadline = world.timeline.now() + World.PATIENCE_MILLIS;
        long pause = 500;
        List<String> last = List.of();
        while (true) {
            world.timeline.runFor(pause);
            List<String> now = new ArrayList<>();
            List<String> unfinished = new ArrayList<>();
            consoles.forEach(console -> survey(console, read, now, unfinished));
            if (unfinished.isEmpty() && now.equals(last) && world.timeline.now() > world.calmAt + 6000) {
                return;
            }
            Violation.unless(world.timeline.now() < deadline, "Work did not resume: %s", unfinished);
            last = now;
            pause = unfinished.isEmpty() ? 1500 : pause * 2;
        }
    }

    private void survey(Console console, List<String> read, List<String> counts, List<String> unfinished) {
        String on = " on " + console.machine.name;
        // Once the timers have run out, so that nothing else wakes its readers.
        if (console.status(World.JOURNALED).paused() && world.timeline.now() > world.calmAt + 60_000) {
            console.call(new QueueOperation.PauseQueue(World.JOURNALED, false));
        }
        if (!console.call(new ManagerOperation.DescribeMachine())
                .answer(Response.Machine.class)
                .status()
                .online()) {
            console.call(new ManagerOperation.ChangePeers(new PeerChange.SetOnline(true)));
        }
        for (BranchStatus branch : console.branches()) {
            if (world.timeline.now() > world.calmAt + 1000) {
                console.attempt(Coordinator.recovery(world, branch));
            }
            unfinished.add("branch " + branch.id() + on);
        }
        for (QueueStatus queue : console.queues()) {
            counts.add(queue.name() + queue.messages() + " " + queue.poisoned());
            boolean drained = read.contains(queue.name()) || queue.name().startsWith("outgoing:");
            boolean endsWithItsConsumer = queue.name().startsWith("subscription:news~");
            if (endsWithItsConsumer || queue.waiting() + queue.held() > 0 || (drained && queue.messages() > 0)) {
                unfinished.add(queue.name() + on + " has " + queue.messages() + ": " + queue.holdUp());
            }
            if (queue.properties().quotaBytes() != QueueProperties.UNLIMITED) {
                console.attempt(new QueueOperation.SetQueue(
                        queue.name(),
                        queue.revision(),
                        queue.settings(),
                        queue.properties().withQuotaBytes(QueueProperties.UNLIMITED)));
            }
        }
    }

    private void takeStock(Console console) {
        for (String queue : everyQueue(console)) {
            String family = queue.split(";", 2)[0] + "@" + console.machine.name;
            for (QueuedMessage message : recount(console, queue)) {
                if (queue.equals(Letter.RECEIPTS)) {
                    model.sighted(message).receipts.add(message.reason());
                } else if (queue.endsWith(";journal")) {
                    model.sighted(message).journalCopies++;
                } else if (queue.startsWith("system$")) {
                    model.sighted(message).deadLetters.add(message.reason());
                } else {
                    model.sightedIn(family, message).remainsIn.add(family);
                    if (message.parts() == 1) {
                        model.checkBytes(message, List.of(message.head()));
                    }
                }
                world.tally.count(message.reason());
            }
        }
    }

    private static List<String> everyQueue(Console console) {
        Set<String> names = new TreeSet<>(List.of(World.JOURNALED + ";journal"));
        for (QueueStatus queue : console.queues()) {
            if (!QueueName.parse(queue.name()).isTopic()
                    && !QueueName.parse(queue.name()).isTemporary()) {
                names.add(queue.name());
                queue.subqueues().forEach(suffix -> names.add(queue.name() + ";" + suffix));
            }
        }
        return List.copyOf(names);
    }

    private List<QueuedMessage> recount(Console console, String queue) {
        List<QueuedMessage> messages = console.browse(queue, MessageOperation.Way.PAGE);
        QueueStatus status = console.status(queue);
        long bytes = messages.stream().mapToLong(QueuedMessage::bytes).sum();
        Violation.unless(
                status.messages() == messages.size() && status.bytes() == bytes,
                "%s on %s counts %d messages of %d bytes, but has %d of %d",
                queue,
                console.machine.name,
                status.messages(),
                status.bytes(),
                messages.size(),
                bytes);
        return messages;
    }

    /** A flipped bit in the journal is refused at the start, or reported by its queue, or harmless. It is never served. */
    private void damageJournal(Console console) {
        Machine machine = console.machine;
        List<QueuedMessage> before = console.browse(World.ARCHIVE, MessageOperation.Way.PAGE);
        machine.stop();
        world.damagesIndexes = true;
        if (before.isEmpty() || world.timeline.oneIn(2)) {
            machine.flipBitIn(world.timeline.anyOf(machine.disk.names()));
        } else {
            machine.flipBitAtEndOf(model.sighted(world.timeline.anyOf(before)).bytes);
        }
        try {
            if (world.timeline.oneIn(2)) {
                machine.disk.delete(IndexFile.NAME);
            }
            machine.open();
        } catch (IOException | LannerException refusal) {
            Violation.unless(
                    refusal instanceof LannerException known && known.code() == ErrorCode.STORE_DAMAGED,
                    "Damage was reported as %s",
                    refusal);
            world.tally.count("damage refused");
            return;
        }
        List<QueuedMessage> after = console.browse(World.ARCHIVE, MessageOperation.Way.PAGE);
        after.stream()
                .filter(message -> message.parts() == 1)
                .forEach(message -> model.checkBytes(message, List.of(message.head())));
        boolean reported = console.status(World.ARCHIVE).holdUp().contains("damaged");
        Violation.unless(
                persistentIn(after) == persistentIn(before) || reported, "A flipped bit took a message without a word");
        world.tally.count(reported ? "damage reported" : "damage harmless");
    }

    private long persistentIn(List<QueuedMessage> messages) {
        return messages.stream()
                .filter(message -> model.sighted(message).persistent)
                .count();
    }
}
