package dev.lanner.faults.simulation;

/** An application's thread, which does one step after another for as long as its program lives. */
abstract class Actor {
    final World world;
    final Timeline timeline;
    final Model model;
    final Program program;
    final Line line;

    Actor(Program program, Line line) {
        this.program = program;
        this.line = line;
        world = program.world;
        timeline = world.timeline;
        model = world.model;
    }

    /** Must end in {@link #again}. */
    abstract void step();

    /** Whether it carries on after the storm, to empty a queue. */
    boolean drains() {
        return false;
    }

    void again() {
        if (world.isStormy() || drains()) {
            program.later(timeline.oneIn(2) ? 0 : timeline.spread(world.pauseMillisMax), this::step);
        }
    }

    /** True now and then in the storm, and never after it. */
    boolean whim(int cases) {
        return world.isStormy() && timeline.oneIn(cases);
    }

    /** Sends a few letters in the desk's transaction. The first goes to the archive, where it shows whether that took effect. */
    void sendInTransaction(Desk desk, Unit unit, String sender) {
        Machine from = desk.line.machine;
        desk.send(model.newLetter(unit, from, World.ARCHIVE, sender, true), true);
        for (int n = timeline.spread(4); n > 0; n--) {
            desk.send(model.newLetter(unit, from, world.anyDestination(), sender, false), true);
        }
    }
}
