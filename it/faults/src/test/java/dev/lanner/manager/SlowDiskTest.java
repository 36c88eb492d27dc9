package dev.lanner.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.MemoryDisk;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The whole queue manager, with its threads and real clients, over a disk whose flush ends when the test says. */
class SlowDiskTest {
    private static final int SENDERS = 8;

    private final AtomicInteger flushes = new AtomicInteger();
    private volatile CountDownLatch gate = new CountDownLatch(0);

    @Test
    void slowFlushHoldsUpOnlyThoseWhoNeedIt() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (var manager = new QueueManager(gated(Disk.class, new MemoryDisk()), StoreOptions.SMALL, 1024);
                var factory = new LannerConnectionFactory(
                        "lanner://localhost:" + manager.listen(0).getPort() + "?createQueues=true");
                JMSContext context = factory.createContext()) {
            var queue = context.createQueue("q");
            var quick = context.createQueue("quick");
            context.createProducer().send(queue, "creates the queue");
            JMSConsumer consumer = context.createConsumer(quick);

            int before = flushes.get();
            gate = new CountDownLatch(1);
            List<Future<?>> sends = new ArrayList<>();
            try {
                for (int n = 0; n < SENDERS; n++) {
                    sends.add(threads.submit(() -> {
                        try (JMSContext sender = factory.createContext()) {
                            sender.createProducer().send(queue, "waits");
                        }
                    }));
                }
                await().until(() -> flushes.get() > before);
                context.createProducer()
                        .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                        .send(quick, "does not wait");
                assertThat(consumer.receiveBody(String.class, 60_000)).isEqualTo("does not wait");
                assertThat(sends).noneMatch(Future::isDone);
            } finally {
                gate.countDown();
            }
            for (Future<?> send : sends) {
                send.get();
            }
            assertThat(Collections.list(
                            (Enumeration<?>) context.createBrowser(queue).getEnumeration()))
                    .hasSize(SENDERS + 1);
        } finally {
            threads.shutdownNow();
        }
    }

    private <T> T gated(Class<T> type, Object real) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("sync")) {
                flushes.incrementAndGet();
                gate.await();
            }
            Object result = method.invoke(real, arguments);
            return result instanceof DiskFile ? gated(DiskFile.class, result) : result;
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
