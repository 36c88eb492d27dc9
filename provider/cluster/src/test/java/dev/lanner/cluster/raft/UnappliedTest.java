package dev.lanner.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class UnappliedTest {
    private static final int OVER_HALF = (int) Unapplied.BYTES_MAX / 2 + 1;

    private final AtomicLong applied = new AtomicLong();
    private final AtomicLong committed = new AtomicLong();

    @Test
    void followerWhoseStoreIsBehindTakesNoMoreUntilThatHasMovedOn() throws IOException {
        var unapplied = new Unapplied(applied::get, committed::get, Duration.ZERO);
        committed.set(1_000);
        unapplied.admit(100, OVER_HALF);
        unapplied.admit(200, OVER_HALF);
        assertThatThrownBy(() -> unapplied.admit(300, OVER_HALF)).hasMessage("its store is behind its log");

        applied.set(100);
        unapplied.admit(300, OVER_HALF);

        assertThatThrownBy(() -> unapplied.admit(400, 1)).hasMessage("its store is behind its log");
    }

    @Test
    void callWaitsForTheStoreWithinItsPatience() throws IOException {
        var unapplied = new Unapplied(applied::incrementAndGet, () -> 1_000, Duration.ofMinutes(1));
        unapplied.admit(10, OVER_HALF);
        unapplied.admit(20, OVER_HALF);

        unapplied.admit(30, OVER_HALF);

        assertThat(applied).hasValue(10);
    }

    @Test
    void entriesThatOnlyTheNextCallCanCommitDoNotKeepItOut() throws IOException {
        var unapplied = new Unapplied(applied::get, committed::get, Duration.ZERO);
        for (int index = 1; index <= 4; index++) {
            unapplied.admit(index, OVER_HALF);
        }

        committed.set(4);
        assertThatThrownBy(() -> unapplied.admit(5, 1)).isInstanceOf(IOException.class);
    }
}
