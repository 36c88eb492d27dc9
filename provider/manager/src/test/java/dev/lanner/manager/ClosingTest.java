package dev.lanner.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.SimulatedDisk;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ClosingTest {
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void closeReturnsDespiteAHungDiskAndFinishesWhenItAnswers() {
        var disk = new SimulatedDisk(1);
        var manager = new QueueManager(disk, StoreOptions.SMALL, 1024);

        synchronized (disk) { // Every call of the disk now hangs.
            manager.close(Duration.ofMillis(50));
            assertThat(disk.openFiles()).isPositive();
        }

        await().until(() -> disk.openFiles() == 0);
    }
}
