package dev.lanner.faults.simulation;

import dev.lanner.core.wire.Login;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A client process. When it dies, all that it knew and waited for goes with it. */
final class Program {
    final World world;

    private final List<Line> lines = new ArrayList<>();
    private final List<Wait> waits = new ArrayList<>();
    private boolean alive = true;

    private record Wait(BooleanSupplier ready, long deadline, Runnable next) {}

    Program(World world) {
        this.world = world;
    }

    Line connect(Machine machine, Login login) {
        lines.add(new Line(this, machine, login));
        return lines.get(lines.size() - 1);
    }

    boolean isAlive() {
        return alive;
    }

    void die(boolean withItsMachine) {
        alive = false;
        lines.forEach(line -> line.hangUp(withItsMachine));
    }

    /** Goes on when the condition holds or the time is up. */
    void await(BooleanSupplier ready, long millis, Runnable next) {
        var wait = new Wait(ready, world.timeline.now() + millis, next);
        waits.add(wait);
        later(millis, () -> {});
    }

    void later(long millis, Runnable action) {
        world.timeline.after(millis, () -> now(action));
    }

    void now(Runnable action) {
        if (!alive) {
            return;
        }
        action.run();
        for (int i = 0; alive && i < waits.size(); i++) {
            Wait wait = waits.get(i);
            if (wait.ready().getAsBoolean() || wait.deadline() <= world.timeline.now()) {
                waits.remove(i);
                wait.next().run();
                i = -1;
            }
        }
        lines.forEach(line -> line.attend(!waits.isEmpty()));
    }
}
