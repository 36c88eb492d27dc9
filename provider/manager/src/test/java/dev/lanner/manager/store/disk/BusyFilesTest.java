package dev.lanner.manager.store.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BusyFilesTest {
    private int attempts;

    @Test
    void aFileThatIsBusyForAMomentIsWaitedFor() throws IOException {
        new BusyFiles(Duration.ofMinutes(1)).outwait(() -> failUntil(3, new AccessDeniedException("file")));
        assertThat(attempts).isEqualTo(3);
    }

    @Test
    void aFileThatStaysBusyFailsWithItsCause() {
        var busy = new AccessDeniedException("file");
        assertThatThrownBy(() -> new BusyFiles(Duration.ofMillis(20)).outwait(() -> failUntil(Integer.MAX_VALUE, busy)))
                .isSameAs(busy);
    }

    @Test
    void aMissingFileIsNotWaitedFor() {
        var missing = new NoSuchFileException("file");
        assertThatThrownBy(() -> new BusyFiles(Duration.ofMinutes(1)).outwait(() -> failUntil(2, missing)))
                .isSameAs(missing);
    }

    private void failUntil(int attempt, IOException failure) throws IOException {
        if (++attempts < attempt) {
            throw failure;
        }
    }
}
