package dev.lanner.web.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long MIB = 1024 * 1024;

    private final MemoryBudget budget = new MemoryBudget(128 * MIB);

    @Test
    void largeCallWaitsForAnotherWhileSmallOnesPass() throws InterruptedException {
        MemoryBudget.Share first = budget.newShare();
        first.add(64 * MIB);
        MemoryBudget.Share second = budget.newShare();
        var waiter = new Thread(() -> second.add(64 * MIB));
        waiter.start();
        await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);

        budget.newShare().add(6 * MIB);
        assertThat(second.bytes()).isZero();
        first.close();

        waiter.join();
        assertThat(second.bytes()).isEqualTo(64 * MIB);
    }

    @Test
    void twoGrowingCallsDoNotWaitForEachOther() throws InterruptedException {
        MemoryBudget.Share first = budget.newShare();
        MemoryBudget.Share second = budget.newShare();
        first.add(12 * MIB);
        second.add(12 * MIB);
        var waiter = new Thread(() -> first.add(12 * MIB));
        waiter.start();
        await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);

        assertThatThrownBy(() -> second.add(12 * MIB)).hasMessageContaining("Try again");
        second.close();

        waiter.join();
        assertThat(first.bytes()).isEqualTo(24 * MIB);
    }

    @Test
    void callsBeyondThoseThatMayWaitAreRefusedAtOnce() throws InterruptedException {
        var small = new MemoryBudget(4 * MIB);
        MemoryBudget.Share first = small.newShare();
        first.add(MIB);
        var waiter = new Thread(() -> small.newShare().add(MIB));
        waiter.start();
        await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);

        assertThatThrownBy(() -> small.newShare().add(MIB)).hasMessageContaining("Try again");

        assertThat(waiter.isAlive()).isTrue();
        first.close();
        waiter.join();
    }

    @Test
    void callThatCouldNeverFitIsRefusedAtOnce() {
        assertThatThrownBy(() -> budget.newShare().add(65 * MIB)).hasMessageContainingAll("65 MiB", "128 MiB", "-Xmx");
    }
}
