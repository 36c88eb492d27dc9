package dev.lanner.faults.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shows that the simulation can fail: each fault is compiled into a copy of its class, which a new JVM loads first. */
class PlantedFaultsTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String CRASHES_MAX = "40000";

    @ParameterizedTest
    @EnumSource
    void faultStillFitsItsSource(PlantedFault fault) throws IOException {
        String sound = Files.readString(fault.source());
        assertThat(fault.plantIn(sound).equals(sound)).as("unchanged").isFalse();
    }

    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = "planted-faults", matches = "true")
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void simulationCatches(PlantedFault fault, @TempDir Path folder) throws IOException, InterruptedException {
        Path copy = Files.writeString(
                folder.resolve(fault.source().getFileName()), fault.plantIn(Files.readString(fault.source())));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                CLASS_PATH,
                                "-d",
                                folder.toString(),
                                copy.toString()))
                .isZero();

        Process simulation = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        folder + File.pathSeparator + CLASS_PATH,
                        Simulation.class.getName(),
                        CRASHES_MAX)
                .redirectErrorStream(true)
                .start();
        String output = new String(simulation.getInputStream().readAllBytes(), UTF_8);

        assertThat(simulation.waitFor()).as(output).isNotZero();
        assertThat(output)
                .contains("Violation: -Dseed=")
                .doesNotContain("LinkageError", "NoSuchMethodError", "NoClassDefFoundError");
        System.out.println(fault + output.lines().findFirst().orElseThrow().replaceFirst(".*?Violation:", ":"));
    }
}
