package dev.lanner.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs Jazzer on each target, in a JVM of its own. {@code target/fuzz/NAME} gets its log and its findings, and a corpus
 * that the next run goes on from. A finding that is still there is tried first, so it fails until it is fixed.
 */
@EnabledIfSystemProperty(named = "fuzz.seconds", matches = "\\d+")
class FuzzTest {
    private static final int HANG_SECONDS = 30;
    private static final int START_SECONDS_MAX = 300;
    private static final Pattern STATUS = Pattern.compile("#(\\d+)\\s+(?:INITED|DONE)\\s+cov: (\\d+)");

    static Stream<Targets> chosen() {
        String names = System.getProperty("fuzz.targets", "all");
        return names.equals("all")
                ? Stream.of(Targets.values())
                : Stream.of(names.split(",")).map(Targets::named);
    }

    @ParameterizedTest
    @MethodSource("chosen")
    @Timeout(value = 365, unit = TimeUnit.DAYS)
    void nothingIsFound(Targets target) throws Exception {
        long seconds = Long.getLong("fuzz.seconds");
        Path folder = Files.createDirectories(
                Path.of("target", "fuzz", target.toString()).toAbsolutePath());
        Path log = folder.resolve("log.txt");
        writeSeeds(target, Files.createDirectories(folder.resolve("seeds")));
        Files.createDirectories(folder.resolve("corpus"));
        Files.createDirectories(folder.resolve("findings"));

        Process jazzer = new ProcessBuilder(command(target, seconds))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jazzer.waitFor(seconds + START_SECONDS_MAX, TimeUnit.SECONDS))
                    .as("it ends; see %s", log)
                    .isTrue();
        } finally {
            jazzer.destroyForcibly();
        }

        String output = new String(Files.readAllBytes(log), UTF_8);
        assertThat(jazzer.exitValue())
                .as("%s%nSee %s", output.substring(Math.max(0, output.indexOf("== Java Exception"))), log)
                .isZero();
        var statuses = STATUS.matcher(output).results().toList();
        assertThat(statuses).as("the first and last status in %s", log).hasSize(2);
        System.out.printf(
                "%s: %s inputs, and coverage went from %s to %s edges%n",
                target,
                statuses.get(1).group(1),
                statuses.get(0).group(2),
                statuses.get(1).group(2));
    }

    private static void writeSeeds(Targets target, Path folder) throws Exception {
        List<byte[]> seeds = target.make().seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(folder.resolve(String.valueOf(i)), seeds.get(i));
        }
    }

    private static List<String> command(Targets target, long seconds) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-ea",
                "-Xmx512m",
                "-Xss512k",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-Djava.io.tmpdir=.",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--target_args=" + target,
                "--instrumentation_includes=dev.lanner.**",
                "--custom_hook_includes=dev.lanner.**",
                // This one instruments the JDK's regular expressions, and allocates at each of their steps.
                "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexRoadblocks",
                "--reproducer_path=.",
                "-artifact_prefix=findings/",
                "-max_total_time=" + seconds,
                "-timeout=" + HANG_SECONDS,
                "-max_len=16384",
                "corpus",
                "seeds",
                "findings");
    }
}
