package dev.lanner.samples.bookshops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BookshopsIT {
    @Test
    void salesWaitWhileTheLinesAreDownAndTheTotalsMatchAfterwards(@TempDir Path folder) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = Path.of("target/bookshops.jar").toAbsolutePath().toString();
        Process process = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder, "-jar", jar)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(100, TimeUnit.SECONDS)).isTrue();
            assertThat(process.exitValue())
                    .as(Files.readString(folder.resolve("err")))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(folder.resolve("out"));
        for (String shop : new String[] {"north", "south", "west"}) {
            assertThat(output)
                    .containsPattern(shop + ": 20 sales, (\\d|10) confirmed")
                    .containsPattern(shop + ": sold ([1-9]\\d+), booked \\1, confirmed \\1\\R");
        }
        assertThat(folder.resolve("err")).content().doesNotContain("is stopping");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out", "err");
    }
}
