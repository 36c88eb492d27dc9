package dev.lanner.faults;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The {@code lanner} script, in a folder with no sources to build. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    @TempDir
    Path folder;

    private Path script;

    @BeforeEach
    void copyScript() throws IOException {
        script = Files.createDirectory(folder.resolve("a clone")).resolve("lanner");
        Files.copy(Jar.ROOT.resolve("lanner"), script, COPY_ATTRIBUTES);
    }

    @Test
    void failedBuildIsNotTakenForAnEmptyQueue() throws Exception {
        Jar.Result result = help(script);
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.output()).contains("lanner: The build failed");
    }

    @Test
    void linkToTheScriptFindsTheJar() throws Exception {
        Path target = Files.createDirectories(script.resolveSibling("provider/server/target"));
        Files.copy(Path.of(Jar.FILE), target.resolve("lanner.jar"));
        Files.createSymbolicLink(script.resolveSibling("distribution"), Jar.ROOT.resolve("distribution"));
        Jar.Result result = help(Files.createSymbolicLink(folder.resolve("link"), script));
        assertThat(result.exitCode()).isZero();
        assertThat(result.output()).contains("Usage: lanner");
    }

    private static Jar.Result help(Path command) throws Exception {
        return Jar.run(new ProcessBuilder(command.toString(), "--help").redirectErrorStream(true));
    }
}
