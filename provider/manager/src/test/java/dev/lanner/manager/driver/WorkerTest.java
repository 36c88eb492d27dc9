package dev.lanner.manager.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkerTest {
    @Test
    void anInterruptDoesNotSetItSpinning() {
        var steps = new AtomicInteger();
        var worker = new Worker("interrupted", () -> {
            if (steps.incrementAndGet() == 1) {
                Thread.currentThread().interrupt();
            }
            return Worker.UNTIL_WOKEN;
        });
        worker.start();
        try {
            await().until(() -> steps.get() >= 2);
        } finally {
            worker.stop();
        }
        assertThat(steps).hasValueLessThan(10);
    }
}
