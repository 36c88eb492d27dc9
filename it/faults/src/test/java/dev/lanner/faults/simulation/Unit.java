package dev.lanner.faults.simulation;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.ArrayList;
import java.util.List;

/** Work that takes effect whole or not at all: a send, a commit, or an XA transaction. */
final class Unit {
    final Machine machine;
    final List<Letter> letters = new ArrayList<>();
    final int number;
    boolean twoPhase;
    boolean hasMemo;

    private State state = State.OPEN;

    enum State {
        /** Nobody has asked for it to take effect. */
        OPEN,
        /** Asked for, with no answer that tells. */
        UNKNOWN,
        DONE,
        FAILED
    }

    Unit(int number, Machine machine) {
        this.number = number;
        this.machine = machine;
    }

    State state() {
        return state;
    }

    String key() {
        return "unit " + number;
    }

    void ask() {
        state = State.UNKNOWN;
    }

    void settle(LannerException failure) {
        if (failure == null) {
            succeed();
        } else if (failure.code() != ErrorCode.OUTCOME_UNKNOWN) {
            fail();
        }
    }

    void succeed() {
        Violation.unless(
                state == State.UNKNOWN || state == State.DONE, "%s took effect, although it is %s", key(), state);
        state = State.DONE;
    }

    void fail() {
        Violation.unless(state != State.DONE, "%s was reported as failed, but had taken effect", key());
        state = State.FAILED;
    }
}
