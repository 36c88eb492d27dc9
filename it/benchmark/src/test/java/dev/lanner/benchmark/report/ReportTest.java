package dev.lanner.benchmark.report;

import static dev.lanner.benchmark.provider.Provider.ARTEMIS;
import static dev.lanner.benchmark.provider.Provider.CLASSIC;
import static dev.lanner.benchmark.provider.Provider.LANNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.row.Catalogue;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final String CONDITIONS = "On a test bench.";

    private final Catalogue catalogue = new Catalogue("""
            [all]
            single  floor
            batch   goal=5
            large   ten-times=batch
            api     peers-from=batch
            """);

    @TempDir
    Path folder;

    private Results results;

    @BeforeEach
    void open() throws IOException {
        results = new Results(folder.resolve("results.tsv"), CONDITIONS);
    }

    @Test
    void comparesTheMedianWithTheFasterPeerAndTheFloor() throws IOException {
        add("single", LANNER, Figure.RATE, 13_200, 10_800, 12_000);
        add("single", ARTEMIS, Figure.RATE, 4_000);
        add("single", CLASSIC, Figure.RATE, 6_000);
        add("single", Provider.FLOOR, Figure.RATE, 16_000);

        assertThat(report().markdown())
                .contains("| single | 12,000/s ±10% | 4,000/s | 6,000/s | 16,000/s | 1.00 / 1.00 / 1.00 / 1.00 "
                        + "| 2.00x, 75% of floor | 2x, 80% of floor | **missed** |");
    }

    @Test
    void aMedianOfZeroHasNoSpread() throws IOException {
        add("single", LANNER, Figure.PROCESSOR, 0, 0.1, 0);

        assertThat(report().markdown()).contains("| single share of one core | 0.00% |");
    }

    @Test
    void aRatioThatEvenTheFloorCannotReachIsNoGoal() throws IOException {
        add("single", LANNER, Figure.RATE, 450);
        add("single", CLASSIC, Figure.RATE, 400);
        add("single", Provider.FLOOR, Figure.RATE, 500);

        assertThat(report().markdown()).contains("| 1.13x, 90% of floor | 80% of floor | met |");
    }

    @Test
    void aShorterTimeIsTheBetterOne() throws IOException {
        add("batch", LANNER, Figure.RESTART, 0.5);
        add("batch", ARTEMIS, Figure.RESTART, 4);
        add("batch", CLASSIC, Figure.RESTART, 2);

        assertThat(report().markdown()).contains("| 4.00x | 2x | met |");
    }

    @Test
    void ranksTheGapsWorstFirst() throws IOException {
        add("batch", LANNER, Figure.RATE, 400);
        add("batch", ARTEMIS, Figure.RATE, 100);
        add("large", LANNER, Figure.RATE, 200);
        add("api", LANNER, Figure.RATE, 50);

        assertThat(report().gaps()).isEqualTo("""
                Lanner misses 3 of 3 goals.
                 25% of its goal: api, 0.50x (goal: 2x)
                 60% of its goal: large against batch, 20.0 times as long (goal: at most 12)
                 80% of its goal: batch, 4.00x (goal: 5x)
                """);
        assertThat(report().markdown()).contains("| 0.50x | 2x | **missed**, **loses** |");
    }

    @Test
    void oneFailedRepeatVoidsTheFigureAndTheComparison() throws IOException {
        add("batch", LANNER, Figure.RATE, 900);
        add("batch", ARTEMIS, Figure.RATE, 300);
        results.fail(catalogue.named("batch"), LANNER, 2, "Message 7 arrived twice.");

        assertThat(report().failed()).isTrue();
        assertThat(report().markdown())
                .contains("| batch | failed | 300/s | 1.00 |  |  |  |", "`batch` on lanner: Message 7 arrived twice.");
    }

    @Test
    void aRunResumesAndCanMeasureOneProviderAgain() throws IOException {
        Row batch = catalogue.named("batch");
        add("batch", LANNER, Figure.RATE, 900);
        add("batch", ARTEMIS, Figure.RATE, 300);
        results.forget(List.of(batch), List.of(LANNER));

        open();

        assertThat(results.lacks(batch, LANNER, 1)).isTrue();
        assertThat(results.lacks(batch, ARTEMIS, 1)).isFalse();
        assertThat(results.lacks(batch, ARTEMIS, 2)).isTrue();
        assertThatThrownBy(() -> new Results(folder.resolve("results.tsv"), "On another."))
                .hasMessageContaining("is of other conditions");
    }

    @Test
    void publishingReplacesOnlyWhatIsBetweenTheMarkers() throws Exception {
        add("batch", LANNER, Figure.RATE, 900);
        add("batch", ARTEMIS, Figure.RATE, 300);
        Path page = Files.writeString(
                folder.resolve("page.md"), "Above\n" + Report.START + "stale" + Report.END + "\nBelow");

        report().publish(page);

        assertThat(Files.readString(page))
                .startsWith("Above\n" + Report.START)
                .contains(CONDITIONS, "| 3.00x | 5x |")
                .doesNotContain("stale")
                .endsWith(Report.END + "\nBelow");
        var chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("performance.svg").toFile());
        assertThat(chart.getDocumentElement().getTextContent()).contains("batch3.00x");
    }

    private Report report() {
        return new Report(catalogue, catalogue.all(), results);
    }

    private void add(String row, Provider provider, Figure figure, double... values) throws IOException {
        for (int i = 0; i < values.length; i++) {
            results.add(catalogue.named(row), provider, i + 1, List.of(new Sample(figure, values[i], 1, true)));
        }
    }
}
