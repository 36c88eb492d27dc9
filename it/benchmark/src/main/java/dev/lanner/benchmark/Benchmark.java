package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.GROUP;
import static dev.lanner.benchmark.row.Setting.NAME;

import com.sun.management.OperatingSystemMXBean;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.report.Report;
import dev.lanner.benchmark.report.Results;
import dev.lanner.benchmark.row.Catalogue;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. Progress goes to standard error and the report to standard output. */
@Command(
        name = "benchmark",
        sortOptions = false,
        description =
                "Runs Lanner, ActiveMQ Artemis and ActiveMQ Classic side by side. It measures only what its file of results lacks, so the same command resumes a run. Exits with 1 if a row has failed.")
public final class Benchmark implements Callable<Integer> {
    private static final int FULL_REPEATS = 5;

    @Parameters(
            paramLabel = "ROW",
            split = ",",
            description = "Rows or groups, in which * stands for anything. Default: all.")
    private List<String> wanted = List.of("*");

    @Option(names = "--skip", paramLabel = "ROW", split = ",", description = "Leaves these out.")
    private List<String> skipped = List.of();

    @Option(names = "--list", description = "Only lists the rows, with their settings.")
    private boolean list;

    @Option(
            names = {"-p", "--providers"},
            paramLabel = "NAME",
            split = ",",
            description = "Measures only these, of ${COMPLETION-CANDIDATES}. The report has the others' saved results.")
    private List<Provider> providers = List.of(Provider.values());

    @Option(names = "--survey", description = "A quick look: short warm-ups, and a tenth of each depth.")
    private boolean survey;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "Default: 5, or 1 in a survey. With 0 it only reports.")
    private @Nullable Integer repeats;

    @Option(names = "--again", description = "First forgets the results of these rows on these providers.")
    private boolean again;

    @Option(
            names = "--set",
            paramLabel = "SETTING",
            description = "Changes every row, as in --set body=4096 or --set link=tls.")
    private List<String> overrides = List.of();

    @Option(
            names = "--results",
            paramLabel = "FILE",
            description = "Default: results.tsv or survey.tsv in the build folder.")
    private @Nullable Path resultsFile;

    @Option(names = "--publish", description = "Writes all the file's results into docs/performance.md, with a chart.")
    private boolean publish;

    @Option(
            names = "--scratch",
            paramLabel = "FOLDER",
            description = "A folder on the disk to measure. Default: the build folder.")
    private Path scratch = Jvms.TARGET;

    @Mixin
    private Jvms jvms = new Jvms();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        try {
            return run();
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return CommandLine.ExitCode.USAGE;
        } catch (InterruptedException e) {
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    private int run() throws IOException, InterruptedException {
        var catalogue = Catalogue.standard();
        var rows = new ArrayList<>(catalogue.matching(wanted));
        rows.removeAll(catalogue.matching(skipped));
        if (list) {
            rows.forEach(row ->
                    System.out.printf("%-11s %-19s %s%n", row.text(GROUP), row.name(), row.without(NAME, GROUP)));
            return 0;
        }
        if (!Files.isDirectory(scratch)) {
            throw new IllegalArgumentException("--scratch must be an existing folder.");
        }
        Pace pace = survey ? Pace.SURVEY : Pace.FULL;
        Row changes = Row.parse(String.join(" ", overrides));
        Path file = Objects.requireNonNullElse(resultsFile, Jvms.TARGET.resolve(survey ? "survey.tsv" : "results.tsv"));
        var results = new Results(file, conditions(pace));
        List<Provider> measured = providers.stream().filter(jvms::canStart).toList();
        if (again) {
            results.forget(rows, measured);
        }
        try (var guard = new ExitGuard();
                var run = new Run(jvms, pace, changes, results, scratch)) {
            run.measure(rows, measured, Objects.requireNonNullElse(repeats, survey ? 1 : FULL_REPEATS));
        }
        var report = new Report(catalogue, rows, results);
        System.out.println("\n" + report.markdown() + "\n" + report.gaps());
        if (publish) {
            new Report(catalogue, catalogue.all(), results)
                    .publish(Jvms.TARGET.resolve("../../../docs/performance.md"));
        }
        return report.failed() ? 1 : 0;
    }

    private String conditions(Pace pace) throws IOException {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%s%s, on %d %s cores with %d GiB, %s %s, %s and %s %s."
                .formatted(
                        pace,
                        overrides.isEmpty() ? "" : ", with " + String.join(" ", overrides),
                        system.getAvailableProcessors(),
                        system.getArch(),
                        system.getTotalMemorySize() >> 30,
                        system.getName(),
                        system.getVersion(),
                        Files.getFileStore(scratch).type(),
                        System.getProperty("java.vm.name"),
                        Runtime.version());
    }
}
