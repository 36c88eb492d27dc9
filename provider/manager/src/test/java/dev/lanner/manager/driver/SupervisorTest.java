package dev.lanner.manager.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.Clock;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.Limits;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SupervisorTest {
    private static final Link.Receiver DEAF = new Link.Receiver() {
        @Override
        public void receive(List<Response> responses) {}

        @Override
        public void closed(String cause) {}
    };

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A folder with open files cannot be moved there")
    void aStoreThatVanishesIsWaitedForAndNotReplacedByAnEmptyOne(@TempDir Path parent) throws IOException {
        Path folder = parent.resolve("data");
        Supervisor supervisor = start(new FileDisk(folder), new SystemClock());
        try {
            Path elsewhere = Files.move(folder, parent.resolve("elsewhere"));
            awaitRefusal(supervisor, folder + " was moved, deleted or unmounted");
            assertThat(folder).doesNotExist();

            Files.move(elsewhere, folder);
            awaitRecovery(supervisor);
        } finally {
            supervisor.close();
        }
    }

    @Test
    void recoveryOutlastsAShortageOfMemory() {
        var starved = new AtomicBoolean();
        var system = new SystemClock();
        Supervisor supervisor = start(new SimulatedDisk(1), new Clock() {
            @Override
            public long monotonicMillis() {
                return system.monotonicMillis();
            }

            @Override
            public long wallMillis() {
                if (starved.get()) {
                    throw new OutOfMemoryError(
                            "No heap on " + Thread.currentThread().getName());
                }
                return system.wallMillis();
            }
        });
        try {
            starved.set(true);
            awaitRefusal(supervisor, "No heap on lanner-recovery");
            starved.set(false);
            awaitRecovery(supervisor);
        } finally {
            supervisor.close();
        }
    }

    private static Supervisor start(Disk disk, Clock clock) {
        return new Supervisor(
                disk,
                StoreOptions.SMALL,
                new EngineOptions(1024, 1 << 20, Limits.DEFAULT, () -> "here", line -> {}, Runnable::run, true),
                clock);
    }

    private static void awaitRefusal(Supervisor supervisor, String words) {
        await().untilAsserted(() -> assertThatThrownBy(
                        () -> supervisor.connect(DEAF, Entrance.IN_PROCESS).close())
                .hasMessageContaining(words));
    }

    private static void awaitRecovery(Supervisor supervisor) {
        await().ignoreException(LannerException.class)
                .untilAsserted(
                        () -> supervisor.connect(DEAF, Entrance.IN_PROCESS).close());
    }
}
