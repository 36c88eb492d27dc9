package dev.lanner.manager.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatheringTest {
    private static final long PATIENCE = 1_000;

    private final Gathering gathering = new Gathering();
    private long now;

    @Test
    void flushWaitsUntilTheLastSessionIsBack() {
        gathering.begin(3, now, PATIENCE);
        gathering.stillMissing(1);
        assertThat(gathering.nanosLeft(now + 400)).isEqualTo(600);

        gathering.stillMissing(0);
        assertThat(gathering.nanosLeft(now + 400)).isZero();
    }

    @Test
    void flushWaitsNeitherWithoutBusySessionsNorOnAQuickDisk() {
        gathering.begin(0, now, PATIENCE);
        assertThat(gathering.nanosLeft(now)).isZero();

        gathering.begin(3, now, 0);
        assertThat(gathering.nanosLeft(now)).isZero();
    }

    @Test
    void sessionsThatNeverComeInTimeHoldUpFewFlushes() {
        long heldUp = IntStream.range(0, 1_000).filter(flush -> waitsWith(16)).count();

        assertThat(heldUp).isBetween(10L, 25L);
    }

    @Test
    void oneStragglerDoesNotEndTheGathering() {
        assertThat(IntStream.range(0, 100)).allMatch(flush -> waitsWith(1));
    }

    @Test
    void gatheringResumesOnceTheSessionsAreQuickAgain() {
        IntStream.range(0, 1_000).forEach(flush -> waitsWith(16));
        IntStream.range(0, 64).forEach(flush -> waitsWith(0));

        assertThat(IntStream.range(0, 100)).allMatch(flush -> waitsWith(0));
    }

    /** As when one thread sends on one session a few times, and then on another. */
    @Test
    void loneSessionThatLeavesNowAndThenSeldomHoldsUpTheNext() {
        int heldUp = 0;
        for (int flush = 0; flush < 900; flush++) {
            gathering.begin(1, now, PATIENCE);
            gathering.stillMissing(flush % 3 == 2 ? 1 : 0);
            heldUp += gathering.nanosLeft(now) > 0 ? 1 : 0;
            now += PATIENCE;
            assertThat(gathering.nanosLeft(now)).isZero();
        }

        assertThat(heldUp).isBetween(10, 25);
    }

    /** Whether one flush is held back for 16 sessions, of which so many stay away. */
    private boolean waitsWith(int late) {
        gathering.begin(16, now, PATIENCE);
        boolean waits = gathering.nanosLeft(now) > 0;
        gathering.stillMissing(late);
        now += PATIENCE;
        assertThat(gathering.nanosLeft(now)).isZero();
        return waits;
    }
}
