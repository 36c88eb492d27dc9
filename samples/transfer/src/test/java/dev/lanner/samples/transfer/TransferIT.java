package dev.lanner.samples.transfer;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransferIT {
    @TempDir
    Path folder;

    @Test
    void balanceAndPaymentsAgreeAfterACommitARollbackAndAHalt() throws Exception {
        assertThat(run("commit", 0)).isEqualTo("Balance: 90. Payments queued: 1.");
        assertThat(run("rollback", 0)).isEqualTo("Balance: 90. Payments queued: 1.");
        assertThat(run("halt", 1)).isEqualTo("Halting between prepare and commit.");
        assertThat(run("recover", 0)).isEqualTo("Balance: 80. Payments queued: 2.");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("transfer-data", "out", "err");
    }

    @Test
    void logThatAnotherProcessHoldsIsRefused() throws Exception {
        Path log = Files.createDirectories(folder.resolve("transfer-data/log"));
        try (FileChannel lock = FileChannel.open(log.resolve("lock"), CREATE, WRITE);
                FileLock held = lock.lock()) {
            assertThat(run("commit", 1)).isEmpty();
        }
        assertThat(folder.resolve("err")).content().contains("Another process is using the transaction log");
    }

    private String run(String step, int exitCode) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-jar",
                        Path.of("target/transfer.jar").toAbsolutePath().toString(),
                        step)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue())
                    .as(Files.readString(folder.resolve("err")))
                    .isEqualTo(exitCode);
            return Files.readString(folder.resolve("out")).strip();
        } finally {
            process.destroyForcibly();
        }
    }
}
