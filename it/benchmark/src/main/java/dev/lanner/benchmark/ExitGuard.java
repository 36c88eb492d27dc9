package dev.lanner.benchmark;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C, interrupts the thread that opened it and holds the JVM until that has ended its children and tidied up. */
final class ExitGuard implements AutoCloseable {
    private final Thread owner = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);

    ExitGuard() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stopOwner));
    }

    private void stopOwner() {
        try {
            while (!closed.await(100, TimeUnit.MILLISECONDS)) {
                owner.interrupt();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
