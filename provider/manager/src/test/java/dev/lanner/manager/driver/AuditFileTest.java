package dev.lanner.manager.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.engine.Clock;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditFileTest {
    private static final String TIME = "1970-01-01T00:00:01.000Z ";
    private static final Clock CLOCK = new Clock() {
        @Override
        public long monotonicMillis() {
            return 0;
        }

        @Override
        public long wallMillis() {
            return 1_000;
        }
    };

    @TempDir
    Path folder;

    @Test
    void fileComesWithItsFirstLineAndIsPrivate() throws IOException {
        record();
        assertThat(folder).isEmptyDirectory();

        record("one", "two");
        assertThat(Files.readAllLines(folder.resolve("audit.log"))).containsExactly(TIME + "one", TIME + "two");
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(Files.getPosixFilePermissions(folder.resolve("audit.log")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void lineThatACrashCutShortDoesNotSwallowTheNext() throws IOException {
        Files.writeString(folder.resolve("audit.log"), "cut sh");
        record("next");
        assertThat(Files.readAllLines(folder.resolve("audit.log"))).containsExactly("cut sh", TIME + "next");
    }

    @Test
    void fullFilesAgeAndTheOldestGoes() throws IOException {
        for (int i = 0; i <= 6; i++) {
            record("line " + i);
            try (var file = new RandomAccessFile(folder.resolve("audit.log").toFile(), "rw")) {
                file.setLength(AuditFile.FILE_BYTES_MAX);
            }
        }
        assertThat(folder.toFile().list()).hasSize(1 + AuditFile.OLDER_FILES);
        try (var oldest = Files.newBufferedReader(folder.resolve("audit.log.4"))) {
            assertThat(oldest.readLine()).isEqualTo(TIME + "line 2");
        }
    }

    @Test
    void linesWaitOutAFailureAndTheRestAreCounted() throws IOException {
        Path missing = folder.resolve("missing");
        try (var audit = new AuditFile(missing, CLOCK)) {
            for (int i = 0; i < AuditFile.WAITING_LINES_MAX + 7; i++) {
                audit.record("line " + i);
            }
            Files.createDirectory(missing);
        }
        List<String> lines = Files.readAllLines(missing.resolve("audit.log"));
        assertThat(lines)
                .hasSize(AuditFile.WAITING_LINES_MAX + 1)
                .startsWith(TIME + "line 0")
                .endsWith(TIME + "dropped lines='7'");
    }

    private void record(String... lines) {
        try (var audit = new AuditFile(folder, CLOCK)) {
            List.of(lines).forEach(audit::record);
        }
    }
}
