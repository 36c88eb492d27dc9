package dev.lanner.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.benchmark.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MeterTest {
    @Test
    void aRateIsFlatOnceTwoWindowsAreWithinATwentiethOfTheTwoBefore() {
        assertThat(Meter.isFlat(windows(100, 100, 100))).isFalse();
        assertThat(Meter.isFlat(windows(10, 100, 100, 104, 104))).isTrue();
        assertThat(Meter.isFlat(windows(10, 100, 100, 106, 106))).isFalse();
        assertThat(Meter.isFlat(windows(10, 100, 100, 94, 94))).isFalse();
    }

    @Test
    void aWarmUpThatRunsOutOfTimeSaysSo() throws InterruptedException {
        Sample sample = new Meter(Row.parse("warm-up-most-ms=0"), new AtomicInteger()::incrementAndGet).rate();

        assertThat(sample.flat()).isFalse();
    }

    @Test
    void aCountThatStandsStillFailsTheRow() {
        assertThatThrownBy(() -> new Meter(Row.parse("patience-ms=1"), () -> 0).rate())
                .hasMessage("Nothing moved for 1 ms.");
    }

    private static List<Mark> windows(int... operations) {
        var marks = new ArrayList<>(List.of(new Mark(0, 0, 0)));
        for (int i = 0; i < operations.length; i++) {
            marks.add(new Mark(TimeUnit.SECONDS.toNanos(i + 1L), marks.get(i).operations() + operations[i], 0));
        }
        return marks;
    }
}
