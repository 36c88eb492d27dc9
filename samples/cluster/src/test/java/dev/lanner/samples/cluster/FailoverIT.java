package dev.lanner.samples.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailoverIT {
    /** With the packaged server, which keeps only a part of Ratis's libraries. */
    private static final String CLASS_PATH =
            "target/classes" + File.pathSeparator + "../../provider/server/target/lanner.jar";

    @Test
    void everyMessageArrivesOnceThoughTheLeaderIsKilled(@TempDir Path folder) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        CLASS_PATH,
                        Failover.class.getName(),
                        "100")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        try {
            assertThat(process.waitFor(110, TimeUnit.SECONDS)).isTrue();
        } finally {
            process.destroy(); // Not forcibly, so that it ends its members.
        }
        assertThat(Files.readString(folder.resolve("out")))
                .containsPattern("(?s)Killing (\\w) after 50 messages.*Now (?!\\1)\\w leads")
                .contains("Sent 100, received 100: 0 lost, 0 doubled, all in order.");
        assertThat(folder.toFile().list()).containsExactly("out");
    }
}
