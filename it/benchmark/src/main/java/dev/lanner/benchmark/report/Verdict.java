package dev.lanner.benchmark.report;

/**
 * How Lanner did against one goal.
 *
 * @param reached the share of the goal, so that 1 or more meets it
 */
record Verdict(String title, String outcome, String goal, double reached) {
    boolean met() {
        return reached >= 1;
    }

    String word() {
        return met() ? "met" : "**missed**";
    }
}
