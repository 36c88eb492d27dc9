package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.stopped.StoreWriter;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StoreWriterTest {
    private static final int ITEMS = 5;

    @Test
    void aPowerCutLeavesACopyThatIsRefusedOrWholeAndWholeOnceItIsFinished() {
        for (int seed = 0; seed < 6; seed++) {
            boolean finished = false;
            for (int call = 1; !finished; call++) {
                var disk = new SimulatedDisk(1_000_003L * call + 7_919L * seed);
                disk.cutPowerAtCall(call);
                finished = writeCopy(disk);
                disk.powerCut();

                if (disk.names().contains(Disk.UNFINISHED)) {
                    assertThat(finished).isFalse();
                    assertThatThrownBy(() -> new Driver(disk)).hasMessageContaining("has not finished");
                } else if (finished || !disk.names().isEmpty()) {
                    assertThat(new Driver(disk).store.contents().items())
                            .as("after call %d", call)
                            .hasSize(ITEMS);
                }
            }
        }
    }

    /** It takes several segments. Returns false if the power fails. */
    private static boolean writeCopy(Disk disk) {
        try (var writer = new StoreWriter(disk, Driver.TINY)) {
            for (int i = 0; i < ITEMS; i++) {
                writer.add(new Change.AddItem(writer.newId(), new byte[30_000]));
            }
            writer.finish(new UUID(1, 1));
            return true;
        } catch (IOException powerCut) {
            return false;
        }
    }
}
