package dev.lanner.benchmark;

import com.sun.management.OperatingSystemMXBean;
import dev.lanner.benchmark.load.Style;
import dev.lanner.benchmark.load.Timing;
import dev.lanner.benchmark.provider.Keys;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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
        description = "Runs Lanner, ActiveMQ Artemis and ActiveMQ Classic side by side. Exits with 1 if a run fails.")
public final class Benchmark implements Callable<Integer> {
    @Parameters(paramLabel = "WORKLOAD", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Workload> workloads = List.of(Workload.values());

    @Option(
            names = {"-p", "--providers"},
            paramLabel = "NAME",
            split = ",",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Provider> providers = List.of(Provider.values());

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Default: 4, but 30 for xa, mdb and mdb-tx.")
    private @Nullable Double warmUpSeconds;

    @Option(names = "--window", paramLabel = "SECONDS", description = "Default: ${DEFAULT-VALUE}.")
    private double windowSeconds = 2;

    @Option(
            names = "--windows",
            paramLabel = "N",
            description = "The best of so many windows, or cold starts, counts. Default: ${DEFAULT-VALUE}.")
    private int windows = 3;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "Runs in alternating order, of which the median counts. Default: ${DEFAULT-VALUE}.")
    private int repeats = 1;

    @Option(names = "--body", paramLabel = "BYTES", description = "Default: 1024, but 256 when express or deep.")
    private @Nullable Integer bodyBytes;

    @Option(
            names = "--depth",
            paramLabel = "N",
            description =
                    "Messages in the queue. Default: 100,000 for correlation, 1,000,000 for backlog, look-up and correlation-deep, 10,000,000 for deep, 5,000,000 for topic-deep and forward-deep.")
    private @Nullable Integer depth;

    @Option(
            names = "--scratch",
            paramLabel = "FOLDER",
            description = "A folder on the disk to measure. Default: the build folder.")
    private Path scratch = Jvms.TARGET;

    @Option(
            names = "--secure",
            description = "With TLS, a login and rights. Leaves out the floor, and rows without JMS or a socket.")
    private boolean secure;

    @Mixin
    private Jvms jvms = new Jvms();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    private final Report report = new Report();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        checkOptions();
        Path root = Files.createTempDirectory(scratch.toAbsolutePath(), "scratch");
        try (var guard = new ExitGuard()) {
            runAll(root);
        } catch (InterruptedException e) {
            return 1;
        }
        System.out.println("\n" + report.markdown() + "\n" + conditions());
        return report.failed() ? 1 : 0;
    }

    private void runAll(Path root) throws IOException, InterruptedException {
        try {
            if (secure) {
                new Keys(root).create();
            }
            for (Workload workload : workloads) {
                var order = new ArrayList<>(providers.stream()
                        .filter(provider -> runs(workload, provider))
                        .toList());
                for (int repeat = 0; repeat < repeats; repeat++) {
                    for (Provider provider : order) {
                        run(workload, provider, root.resolve("data"));
                    }
                    Collections.reverse(order);
                }
            }
        } finally {
            Folders.delete(root);
        }
    }

    private boolean runs(Workload workload, Provider provider) {
        boolean canBeSecure = workload.canBeSecure() && (provider == Provider.LANNER || provider.isPeer());
        return workload.runsOn(provider) && (canBeSecure || !secure);
    }

    private void checkOptions() {
        require(warmUpSeconds == null || warmUpSeconds >= 0, "--warm-up must not be negative.");
        require(windowSeconds > 0 && windows > 0 && repeats > 0, "--window, --windows and --repeats must be positive.");
        require(
                bodyBytes == null || bodyBytes >= Integer.BYTES,
                "--body must be at least 4, for the message's number.");
        require(
                depth == null || (depth > 0 && depth % Style.BATCH == 0),
                "--depth must be a positive multiple of " + Style.BATCH + ".");
        require(
                workloads.stream().anyMatch(workload -> providers.stream().anyMatch(each -> runs(workload, each))),
                "None of these workloads runs on these providers with these options.");
        require(Files.isDirectory(scratch), "--scratch must be an existing folder.");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new CommandLine.ParameterException(new CommandLine(new Benchmark()), message);
        }
    }

    private void run(Workload workload, Provider provider, Path folder) throws InterruptedException {
        try {
            List<Integer> ports = freePorts();
            var job = new Assignment(
                    workload,
                    provider,
                    new Timing(Math.round(warmUpSeconds(workload) * 1000), Math.round(windowSeconds * 1000), windows),
                    Objects.requireNonNullElse(bodyBytes, workload.bodyBytes()),
                    Objects.requireNonNullElse(depth, workload.depth()),
                    folder,
                    ports.get(0),
                    secure,
                    ports.get(1),
                    ports.get(2));
            new Trial(jvms, job).run().forEach((figure, value) -> {
                report.add(workload, provider, figure, value);
                System.err.printf("%-28s %-8s %14s%n", figure.title(workload), provider, figure.format(value));
            });
        } catch (IOException e) {
            report.fail(workload, provider);
            System.err.printf("%-28s %-8s failed: %s%n", workload, provider, e);
        }
    }

    private double warmUpSeconds(Workload workload) {
        return Objects.requireNonNullElse(warmUpSeconds, workload.warmUpSeconds());
    }

    private static List<Integer> freePorts() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (var first = new ServerSocket(0, 0, loopback);
                var second = new ServerSocket(0, 0, loopback);
                var third = new ServerSocket(0, 0, loopback)) {
            return List.of(first.getLocalPort(), second.getLocalPort(), third.getLocalPort());
        }
    }

    private String conditions() throws IOException {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return """
                %d %s cores, %d GiB, %s %s, %s; %s %s.
                Best of %d windows of %s s after a warm-up of %s; median of %d runs.%s""".formatted(
                        system.getAvailableProcessors(),
                        system.getArch(),
                        system.getTotalMemorySize() >> 30,
                        system.getName(),
                        system.getVersion(),
                        Files.getFileStore(scratch).type(),
                        System.getProperty("java.vm.name"),
                        Runtime.version(),
                        windows,
                        windowSeconds,
                        warmUps(),
                        repeats,
                        secure ? " With TLS and logins." : "");
    }

    /** Such as "4.0 s, 30.0 s for xa". */
    private String warmUps() {
        double usual = workloads.stream().mapToDouble(this::warmUpSeconds).min().orElseThrow();
        return workloads.stream()
                .filter(workload -> warmUpSeconds(workload) != usual)
                .map(workload -> ", " + warmUpSeconds(workload) + " s for " + workload)
                .collect(Collectors.joining("", usual + " s", ""));
    }
}
