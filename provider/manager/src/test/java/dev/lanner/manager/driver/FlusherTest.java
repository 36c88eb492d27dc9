package dev.lanner.manager.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.live.Store;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The test's thread plays both the engine's and the flushing one. */
class FlusherTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final Store store = Store.open(disk, StoreOptions.SMALL, () -> {});
    private long now;
    private long flushNanos = 40_000;
    private long flushesTimed = disk.flushes();
    private long durable;
    private int wakeUps;
    private final Flusher flusher = new Flusher(store, this::nanos, position -> durable = position, () -> wakeUps++);

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void aTurnMakesItsOwnFlushOnlyWhileTheDiskIsQuick() {
        assertThat(turnFlushesByItself()).isFalse();
        makeFlushes(40);
        assertThat(turnFlushesByItself()).isTrue();

        flushNanos = 2_000_000;
        makeFlushes(10);
        assertThat(turnFlushesByItself()).isFalse();
    }

    @Test
    void oneStallDoesNotMakeADiskSlow() {
        makeFlushes(80);
        flushNanos = 1_000_000_000;
        makeFlushes(1);

        assertThat(turnFlushesByItself()).isTrue();
    }

    @Test
    void aRecordThatNobodyAwaitsIsFlushedAfterItsRide() {
        assertThat(flusher.step()).isEqualTo(Worker.UNTIL_WOKEN);
        long position = append();
        flusher.afterTurn(position, 0, 0);
        assertThat(wakeUps).isOne();

        now += flusher.step();
        assertThat(durable).isZero();
        now += flusher.step();
        assertThat(durable).isZero();
        flusher.step();
        assertThat(durable).isEqualTo(position);
    }

    @Test
    void anAcknowledgementIsWrittenAtOnceButNotFlushed() {
        long written = disk.bytesWritten();
        long position = append();

        flusher.afterTurn(position, 0, position);

        assertThat(disk.bytesWritten()).isGreaterThan(written);
        assertThat(durable).isZero();
    }

    /** Each flush takes its time on this clock. */
    private long nanos() {
        now += (disk.flushes() - flushesTimed) * flushNanos;
        flushesTimed = disk.flushes();
        return now;
    }

    private long append() {
        return store.append(List.of(new Change.AddItem(store.newId(), new byte[1])));
    }

    private void makeFlushes(int count) {
        for (int i = 0; i < count; i++) {
            turnFlushesByItself();
        }
    }

    private boolean turnFlushesByItself() {
        long position = append();
        flusher.afterTurn(position, position, 0);
        boolean byItself = durable == position;
        flusher.step();
        assertThat(durable).isEqualTo(position);
        return byItself;
    }
}
