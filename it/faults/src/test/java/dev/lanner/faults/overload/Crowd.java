package dev.lanner.faults.overload;

import dev.lanner.core.wire.Frame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Clients on bare sockets, of which thousands are cheap. It keeps their links alive, and closes them in the end. */
final class Crowd implements AutoCloseable {
    private static final int CONNECTING_AT_ONCE = 50;

    private final Queue<BareClient> clients = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService pinger = Executors.newSingleThreadScheduledExecutor();
    private final int port;

    /** The work of one among many. */
    interface Task {
        void run(int index) throws Exception;
    }

    Crowd(int port) {
        this.port = port;
        var unused = pinger.scheduleWithFixedDelay(
                () -> clients.forEach(BareClient::ping), 0, Frame.PING_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Starts so many threads at the same moment, and waits for them. */
    static void atOnce(int count, Task task) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            var start = new CyclicBarrier(count);
            List<Callable<Integer>> tasks = IntStream.range(0, count)
                    .<Callable<Integer>>mapToObj(index -> () -> {
                        start.await();
                        task.run(index);
                        return index;
                    })
                    .toList();
            for (Future<Integer> each : threads.invokeAll(tasks)) {
                each.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    List<BareClient> connect(int count) throws Exception {
        List<BareClient> connected = Collections.synchronizedList(new ArrayList<>());
        atOnce(CONNECTING_AT_ONCE, first -> {
            for (int n = first; n < count; n += CONNECTING_AT_ONCE) {
                var client = new BareClient(port);
                clients.add(client);
                connected.add(client);
            }
        });
        return connected;
    }

    /** As if their processes were killed. */
    @Override
    public void close() throws IOException {
        pinger.shutdownNow();
        for (BareClient client : clients) {
            client.close();
        }
    }
}
