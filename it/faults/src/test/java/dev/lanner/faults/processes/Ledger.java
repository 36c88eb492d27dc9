package dev.lanner.faults.processes;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What became of each message, as the workload tells it, and what of that breaks a promise. */
final class Ledger {
    private record Row(boolean sending, long id) {}

    private static final class Fate {
        final Flow flow;
        final int first;
        final int count;

        /** OFFERED, SENT or REFUSED. */
        Event send = Event.OFFERED;

        /** Null, SEEN, TAKEN, PASSED or RETURNED. */
        Event receive;

        Set<Row> rows = Set.of();

        Fate(Flow flow, int first, int count) {
            this.flow = flow;
            this.first = first;
            this.count = count;
        }
    }

    private final TreeMap<Integer, Fate> fates = new TreeMap<>();
    private final Map<Flow, Integer> newestSeen = new EnumMap<>(Flow.class);
    private final Map<Flow, Integer> settled = new EnumMap<>(Flow.class);
    private final Map<Event, Integer> counts = new EnumMap<>(Event.class);
    private final Map<String, Integer> troubles = new TreeMap<>();
    private final Map<String, String> troubleTexts = new HashMap<>();
    private final List<String> faults = new ArrayList<>();
    private final List<Fate> passed = new ArrayList<>();
    private int inDoubtInDatabase;

    synchronized void record(String line) {
        try {
            String[] words = line.split(" ", 4);
            Event event = Event.valueOf(words[0]);
            counts.merge(event, 1, Integer::sum);
            switch (event) {
                case OFFERED -> offered(Flow.valueOf(words[1]), Integer.parseInt(words[2]), Integer.parseInt(words[3]));
                case SENT, REFUSED -> batchOf(fate(words[1])).forEach(fate -> fate.send = event);
                case SEEN -> seen(Flow.valueOf(words[1]), Integer.parseInt(words[2]), Boolean.parseBoolean(words[3]));
                case TAKEN, PASSED, RETURNED -> settled(fate(words[1]), event);
                case ROW -> {
                    Fate fate = fate(words[1]);
                    fate.rows = new HashSet<>(fate.rows);
                    fate.rows.add(new Row(Boolean.parseBoolean(words[2]), Long.parseLong(words[3])));
                }
                case AUDITED -> inDoubtInDatabase = Integer.parseInt(words[1]);
                case TROUBLE -> {
                    troubles.merge(words[1], 1, Integer::sum);
                    troubleTexts.put(words[1], line);
                }
                case WRONG -> faults.add(line);
                case VISITED, FINISHED -> {}
            }
        } catch (RuntimeException e) {
            faults.add("Cannot follow '" + line + "': " + e);
        }
    }

    /** Automatic acknowledgements may be lost when both sides die before they are on disk. */
    synchronized void excuseRecentAutomaticRepeats() {
        passed.subList(Math.max(0, passed.size() - 200), passed.size()).forEach(fate -> fate.receive = Event.SEEN);
    }

    synchronized int nextNumber() {
        return fates.isEmpty() ? 0 : fates.lastKey() + 1;
    }

    synchronized int count(Event event) {
        return counts.getOrDefault(event, 0);
    }

    synchronized int settled(Flow flow) {
        return settled.getOrDefault(flow, 0);
    }

    synchronized int inDoubtInDatabase() {
        return inDoubtInDatabase;
    }

    /** The last failure with each error code. */
    synchronized Map<String, String> troubles() {
        return Map.copyOf(troubleTexts);
    }

    synchronized List<String> faultsSoFar() {
        return List.copyOf(faults);
    }

    /** For when the queues are empty and nothing is in doubt. */
    synchronized List<String> faultsAtTheEnd() {
        List<String> all = new ArrayList<>(faults);
        fates.forEach((number, fate) -> {
            String fault = judge(fate);
            if (fault != null) {
                all.add(describe(number, fate, fault));
            }
        });
        return all;
    }

    @Override
    public synchronized String toString() {
        Map<Event, Integer> sends = new EnumMap<>(Event.class);
        fates.values().forEach(fate -> sends.merge(fate.send, 1, Integer::sum));
        return "%d messages confirmed, %d refused or rolled back, %d of unknown outcome; %d deliveries; %d rows; %d visits; failed calls: %s"
                .formatted(
                        sends.getOrDefault(Event.SENT, 0),
                        sends.getOrDefault(Event.REFUSED, 0),
                        sends.getOrDefault(Event.OFFERED, 0),
                        count(Event.SEEN),
                        fates.values().stream()
                                .mapToInt(fate -> fate.rows.size())
                                .sum(),
                        count(Event.VISITED),
                        troubles);
    }

    private void offered(Flow flow, int first, int count) {
        for (int number = first; number < first + count; number++) {
            fates.put(number, new Fate(flow, first, count));
        }
    }

    private void seen(Flow flow, int number, boolean redelivered) {
        Fate fate = fates.get(number);
        if (fate.flow != flow) {
            faults.add(describe(number, fate, "came out of " + flow));
        } else if (fate.receive == Event.TAKEN || fate.receive == Event.PASSED) {
            faults.add(describe(number, fate, "is doubled"));
        } else if (fate.receive != null && !redelivered) {
            faults.add(describe(number, fate, "came again without its flag"));
        } else if (flow.ordered && !redelivered && number < newestSeen.getOrDefault(flow, 0)) {
            faults.add(describe(number, fate, "was overtaken by " + newestSeen.get(flow)));
        }
        newestSeen.merge(flow, number, Math::max);
        fate.receive = Event.SEEN;
    }

    private void settled(Fate fate, Event how) {
        fate.receive = how;
        if (how != Event.RETURNED) {
            settled.merge(fate.flow, 1, Integer::sum);
        }
        if (how == Event.PASSED) {
            passed.add(fate);
        }
    }

    private String judge(Fate fate) {
        boolean arrived = fate.receive != null;
        if (fate.receive == Event.RETURNED || (fate.send == Event.SENT && !arrived)) {
            return "is lost";
        }
        if (fate.send == Event.REFUSED && arrived) {
            return "arrived though it was refused";
        }
        if (arrived != (fates.get(fate.first).receive != null)) {
            return "is part of half a transaction";
        }
        long rowsEach = fate.flow == Flow.XA && arrived ? 1 : 0;
        long sending = fate.rows.stream().filter(Row::sending).count();
        return sending == rowsEach && fate.rows.size() == 2 * rowsEach ? null : "disagrees with its rows " + fate.rows;
    }

    private Fate fate(String number) {
        return fates.get(Integer.valueOf(number));
    }

    private Iterable<Fate> batchOf(Fate fate) {
        return fates.subMap(fate.first, fate.first + fate.count).values();
    }

    private static String describe(int number, Fate fate, String fault) {
        return "Message %d of %s (%s, %s) %s".formatted(number, fate.flow, fate.send, fate.receive, fault);
    }
}
