package dev.lanner.samples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagedShopIT {
    @Test
    void jarRunsWithNoSettingsAndEndsCleanly(@TempDir Path folder) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = Path.of("target/shop.jar").toAbsolutePath().toString();
        Path log = folder.resolve("log");
        Process shop = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-jar", jar, "two teas", "a scone")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(shop.waitFor(60, TimeUnit.SECONDS)).isTrue();
        } finally {
            shop.destroyForcibly();
        }
        List<String> lines = Files.readAllLines(log);
        assertThat(lines)
                .containsSubsequence("Confirmed: two teas", "Confirmed: a scone")
                .noneMatch(line -> line.contains("WARN") || line.contains("Exception"));
        assertThat(shop.exitValue()).isZero();
        assertThat(folder.resolve("lanner-data")).isNotEmptyDirectory();
    }
}
