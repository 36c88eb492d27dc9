package dev.lanner.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReportTest {
    private final Report report = new Report();

    @Test
    void comparesTheMedianWithTheFasterPeerAndBothLimits() {
        add(Provider.LANNER, Figure.RATE, 90_000, 1_000, 12_000);
        add(Provider.ARTEMIS, Figure.RATE, 4_000);
        add(Provider.CLASSIC, Figure.RATE, 5_000, 7_000);
        add(Provider.FLOOR, Figure.RATE, 16_000);
        add(Provider.IDLE, Figure.RATE, 24_000);

        assertThat(report.markdown())
                .contains("| durable-1 | 12,000/s | 4,000/s | 6,000/s | 16,000/s | 24,000/s | 2.00x | 75% | 50% |");
    }

    @Test
    void aShorterTimeIsTheBetterOne() {
        add(Provider.LANNER, Figure.RESTART, 0.5);
        add(Provider.ARTEMIS, Figure.RESTART, 4);
        add(Provider.CLASSIC, Figure.RESTART, 2);

        assertThat(report.markdown()).contains("| 0.50 s | 4.00 s | 2.00 s |  |  | 4.00x |");
    }

    @Test
    void oneFailedRepeatVoidsTheFigureAndTheComparison() {
        add(Provider.LANNER, Figure.RATE, 9);
        add(Provider.ARTEMIS, Figure.RATE, 3);
        report.fail(Workload.DURABLE_1, Provider.LANNER);

        assertThat(report.failed()).isTrue();
        assertThat(report.markdown()).contains("| durable-1 | failed | 3/s |  |  |  |  |  |  |");
    }

    private void add(Provider provider, Figure figure, double... values) {
        for (double value : values) {
            report.add(Workload.DURABLE_1, provider, figure, value);
        }
    }
}
