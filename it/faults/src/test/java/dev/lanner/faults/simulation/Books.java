package dev.lanner.faults.simulation;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Balances what was sent against what was received and what is left, once every unit's outcome is known. */
final class Books {
    private Books() {}

    static void balance(Letter letter) {
        List<String> taken = new ArrayList<>();
        Set<String> perhapsTaken = new HashSet<>();
        int passedOn = 0;
        for (Letter.Taking taking : letter.takings) {
            if (taking.unit().state() == Unit.State.DONE) {
                taken.add(taking.place());
                passedOn += taking.fate() == Letter.Fate.PASSED_ON ? 1 : 0;
            } else if (taking.fate() == Letter.Fate.ACKNOWLEDGED) {
                perhapsTaken.add(taking.place());
            }
        }
        List<String> places =
                Stream.concat(taken.stream(), letter.remainsIn.stream()).toList();
        Violation.unless(Set.copyOf(places).size() == places.size(), "%s was doubled", letter);
        boolean goesWithItsClient = QueueName.parse(letter.destination).isTemporary();
        if (!letter.persistent || goesWithItsClient || letter.unit.state() != Unit.State.DONE) {
            return;
        }
        places.forEach(perhapsTaken::remove);
        int copies = letter.targets.size();
        int found = places.size() + letter.deadLetters.size();
        // An operator's purge cannot know whether a message that was on the way has arrived, and says so.
        int unconfirmed = Collections.frequency(letter.deadLetters, Reason.UNCONFIRMED);
        Violation.unless(found - unconfirmed <= copies, "%s was doubled", letter);
        Violation.unless(found + perhapsTaken.size() >= copies, "%s was lost", letter);
        Violation.unless(
                letter.timeToLive > 0
                        || Collections.disjoint(letter.deadLetters, List.of(Reason.EXPIRED, Reason.REACH_TIMEOUT)),
                "%s has expired with no lifetime",
                letter);
        if (unconfirmed == 0) {
            checkReports(letter, copies - letter.remainsIn.size() - letter.deadLetters.size() - passedOn);
        }
    }

    private static void checkReports(Letter letter, int consumed) {
        List<Reason> due = new ArrayList<>();
        if (letter.wantsReceipts) {
            long neverArrived = letter.deadLetters.stream()
                    .filter(reason -> !reason.isAfterArrival())
                    .count();
            due.addAll(letter.deadLetters);
            due.addAll(Collections.nCopies(letter.targets.size() - (int) neverArrived, Reason.REACHED_QUEUE));
            due.addAll(Collections.nCopies(consumed, Reason.RECEIVED));
        }
        if (letter.unit.twoPhase && letter.receipts.equals(List.of(Reason.QUEUE_DELETED))) {
            due.remove(Reason.REACHED_QUEUE); // Its queue went between the prepare and the commit.
        }
        Violation.unless(
                due.stream()
                        .sorted()
                        .toList()
                        .equals(letter.receipts.stream().sorted().toList()),
                "%s should have the receipts %s",
                letter,
                due);
        if (letter.targets.size() == 1) {
            int copies = letter.targets.get(0).startsWith(World.JOURNALED) ? consumed : 0;
            Violation.unless(letter.journalCopies == copies, "%s has %d journal copies", letter, letter.journalCopies);
        }
    }
}
