package dev.lanner.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A loopback relay that cuts its links, stalls either direction, and delays what passes. */
final class BadLine implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger held = new AtomicInteger();
    private volatile Way stalled = Way.NEITHER;
    private volatile int delayMillis;

    enum Way {
        NEITHER,
        TO_CALLED,
        TO_CALLER
    }

    BadLine(int targetPort) throws IOException {
        start(() -> {
            while (true) {
                Socket caller = listener.accept();
                start(() -> relay(caller, targetPort));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Bytes that go this way are held, and no more are read. */
    synchronized void stall(Way way) {
        stalled = way;
        notifyAll();
    }

    boolean holdsBytes() {
        return held.get() > 0;
    }

    /** For each piece that passes, which makes the line slow as well. */
    void delay(int millis) {
        delayMillis = millis;
    }

    /** What a stall holds is lost. */
    void cut() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each ends when its socket fails, as it is meant to.
    private void start(Callable<Boolean> work) {
        threads.submit(work);
    }

    private boolean relay(Socket caller, int targetPort) throws IOException, InterruptedException {
        try (caller;
                var called = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
            start(() -> pump(called, caller, Way.TO_CALLER));
            return pump(caller, called, Way.TO_CALLED);
        }
    }

    private boolean pump(Socket from, Socket to, Way way) throws IOException, InterruptedException {
        sockets.add(from);
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[50_000];
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                awaitOpen(way);
                TimeUnit.MILLISECONDS.sleep(delayMillis);
                to.getOutputStream().write(buffer, 0, count);
            }
            return true;
        } finally {
            sockets.remove(from);
        }
    }

    private synchronized void awaitOpen(Way way) throws InterruptedException {
        while (stalled == way) {
            held.incrementAndGet();
            try {
                wait();
            } finally {
                held.decrementAndGet();
            }
        }
    }
}
