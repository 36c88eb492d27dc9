package dev.lanner.core.name;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Finds the names that someone probably meant, for the error about a name that does not exist. */
public final class NearNames {
    private static final int NAMES_MAX = 3;
    private static final int EDITS_MAX = 2;

    /** Shorter text is part of too many names to say anything. */
    private static final int PART_LENGTH_MIN = 3;

    private record Near(String name, int distance) {}

    private NearNames() {}

    /** Up to three names, likeliest first: those a slip or two away, then those that contain or are part of it. */
    public static List<String> of(String wanted, Collection<String> known) {
        String target = QueueName.foldCase(wanted);
        int editsMax = Math.min(EDITS_MAX, (target.length() + 1) / 3);
        List<Near> near = new ArrayList<>();
        for (String name : known) {
            String candidate = QueueName.foldCase(name);
            int edits = edits(target, 0, candidate, 0, editsMax);
            if (edits <= editsMax) {
                near.add(new Near(name, edits));
            } else if (isPartOf(target, candidate) || isPartOf(candidate, target)) {
                near.add(new Near(name, EDITS_MAX + Math.abs(target.length() - candidate.length())));
            }
        }
        return near.stream()
                .sorted(Comparator.comparingInt(Near::distance).thenComparing(Near::name))
                .limit(NAMES_MAX)
                .map(Near::name)
                .toList();
    }

    private static boolean isPartOf(String part, String whole) {
        return part.length() >= PART_LENGTH_MIN && whole.contains(part);
    }

    /** The insertions, deletions, changes and swaps that turn one tail into the other, or more than the budget. */
    private static int edits(String a, int fromA, String b, int fromB, int budget) {
        int i = fromA;
        int j = fromB;
        while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
            i++;
            j++;
        }
        int restA = a.length() - i;
        int restB = b.length() - j;
        if (restA == 0 || restB == 0) {
            return restA + restB;
        }
        if (budget == 0 || Math.abs(restA - restB) > budget) {
            return budget + 1;
        }
        int best = edits(a, i + 1, b, j + 1, budget - 1);
        best = Math.min(best, edits(a, i + 1, b, j, budget - 1));
        best = Math.min(best, edits(a, i, b, j + 1, budget - 1));
        if (restA > 1 && restB > 1 && a.charAt(i) == b.charAt(j + 1) && a.charAt(i + 1) == b.charAt(j)) {
            best = Math.min(best, edits(a, i + 2, b, j + 2, budget - 1));
        }
        return best + 1;
    }
}
