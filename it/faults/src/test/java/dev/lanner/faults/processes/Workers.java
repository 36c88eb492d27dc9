package dev.lanner.faults.processes;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Threads that each repeat a step at a fixed pace, and carry on after a JMS exception as an application would. */
final class Workers {
    private static final long AFTER_TROUBLE_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

    interface Step {
        void run() throws Exception;
    }

    interface Setup {
        Step prepare(JMSContext context) throws Exception;
    }

    private final long beatNanos;
    private final CountDownLatch finished = new CountDownLatch(1);
    private final List<Thread> threads = new ArrayList<>();

    Workers(Duration beat) {
        beatNanos = beat.toNanos();
    }

    /** The context is opened once, so it has to live through every fault. */
    void start(String name, LannerConnectionFactory factory, int mode, Setup setup) {
        start(name, 1, new Step() {
            private JMSContext context;
            private Step step;

            @Override
            public void run() throws Exception {
                if (context == null) {
                    context = factory.createContext(mode);
                }
                if (step == null) {
                    step = setup.prepare(context);
                }
                step.run();
            }
        });
    }

    void start(String name, int beats, Step step) {
        Thread thread = new Thread(() -> repeat(step, beats * beatNanos), name);
        threads.add(thread);
        thread.start();
    }

    void finish() throws InterruptedException {
        finished.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static String codeOf(Exception failure) {
        return String.valueOf(
                failure instanceof JMSException checked
                        ? checked.getErrorCode()
                        : ((JMSRuntimeException) failure).getErrorCode());
    }

    private void repeat(Step step, long periodNanos) {
        try {
            long dueNanos;
            do {
                dueNanos = System.nanoTime() + periodNanos;
                try {
                    step.run();
                } catch (JMSException | JMSRuntimeException e) {
                    Event.TROUBLE.tell(codeOf(e), Thread.currentThread().getName(), e);
                    dueNanos = System.nanoTime() + AFTER_TROUBLE_NANOS;
                }
            } while (!finished.await(dueNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
