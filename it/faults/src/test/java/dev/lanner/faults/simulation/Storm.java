package dev.lanner.faults.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Brings one fault after another. Each seed has its own few kinds, because a mix of all would hide the rare states. */
final class Storm {
    private final World world;
    private final Timeline timeline;
    private final List<Fault> faults = new ArrayList<>();
    private final int gapMillisMax;

    enum Fault {
        POWER_CUT,
        KILL,
        DISK_FAULT,
        RESTART,
        FULL_DISK,
        INDEX_DAMAGE,
        CLOCK_JUMP,
        CUT_LINK,
        STALLED_LINK,
        DEAD_CLIENT
    }

    Storm(World world) {
        this.world = world;
        timeline = world.timeline;
        for (Fault fault : Fault.values()) {
            faults.addAll(Collections.nCopies(timeline.anyOf(List.of(0, 0, 1, 3)), fault));
        }
        faults.add(Fault.DISK_FAULT);
        gapMillisMax = timeline.anyOf(List.of(30, 100, 400));
        world.damagesIndexes = faults.contains(Fault.INDEX_DAMAGE);
        world.movesClocks = faults.contains(Fault.CLOCK_JUMP);
    }

    void rage() {
        if (world.isStormy()) {
            strike(timeline.anyOf(faults), world.anyMachine());
            timeline.after(timeline.below(gapMillisMax), this::rage);
        }
    }

    private void strike(Fault fault, Machine machine) {
        world.tally.faults.merge(fault, 1L, Long::sum);
        switch (fault) {
            case POWER_CUT, KILL -> {
                if (machine.isUp()) {
                    machine.crash(fault == Fault.POWER_CUT);
                }
            }
            case DISK_FAULT -> machine.planDiskFault(300);
            case RESTART -> {
                if (machine.isUp()) {
                    machine.restart();
                }
            }
            case FULL_DISK -> {
                machine.squeeze(timeline.below(4 * 1024 * 1024));
                timeline.after(timeline.spread(3000), machine::giveRoom);
            }
            case INDEX_DAMAGE -> machine.damageIndex();
            case CLOCK_JUMP -> machine.moveClock(timeline.spread(3_600_000) * (timeline.oneIn(2) ? 1L : -1L));
            case CUT_LINK -> world.anySocket(Socket::cut);
            case STALLED_LINK -> world.anySocket(socket -> socket.stall(timeline.spread(40_000)));
            case DEAD_CLIENT -> world.restartAnyProgram();
        }
    }
}
