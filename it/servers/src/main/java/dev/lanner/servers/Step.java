package dev.lanner.servers;

/** Where a crash test stops. Coordinators prepare two resources in order of use, log the decision, then commit them. */
public enum Step {
    BEFORE_PREPARES(false, 0),
    BETWEEN_PREPARES(false, 1),
    AFTER_PREPARES(false, 2),
    BEFORE_COMMITS(true, 0),
    BETWEEN_COMMITS(true, 1),
    AFTER_COMMITS(true, 2);

    public final boolean decided;

    /** How many of the two resources have been through the present phase. */
    public final int resourcesDone;

    Step(boolean decided, int resourcesDone) {
        this.decided = decided;
        this.resourcesDone = resourcesDone;
    }

    /** Whether the first resource (0) or the second (1) has been through the present phase. */
    public boolean hasPassed(int resource) {
        return resourcesDone > resource;
    }

    public boolean leavesInDoubt(int resource) {
        return decided != hasPassed(resource);
    }
}
