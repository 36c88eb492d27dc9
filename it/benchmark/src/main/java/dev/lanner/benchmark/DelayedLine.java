package dev.lanner.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A loopback relay that holds each byte for a time, and limits neither the rate nor what is on the way. */
final class DelayedLine implements AutoCloseable {
    private static final int BUFFER_BYTES = 256 * 1024;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket listener;
    private final Duration oneWay;

    /** No bytes stand for the end. */
    private record Piece(long dueNs, byte[] bytes) {}

    DelayedLine(int port, int targetPort, Duration oneWay) throws IOException {
        this.oneWay = oneWay;
        listener = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        start(() -> {
            while (true) {
                Socket caller = listener.accept();
                var called = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                relay(caller, called);
                relay(called, caller);
            }
        });
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        listener.close();
    }

    private void relay(Socket from, Socket to) {
        var onTheWay = new LinkedBlockingQueue<Piece>();
        start(() -> take(from, onTheWay));
        start(() -> give(onTheWay, to));
    }

    private boolean take(Socket from, BlockingQueue<Piece> onTheWay) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        try {
            for (int count = from.getInputStream().read(buffer);
                    count > 0;
                    count = from.getInputStream().read(buffer)) {
                onTheWay.add(new Piece(System.nanoTime() + oneWay.toNanos(), Arrays.copyOf(buffer, count)));
            }
            return true;
        } finally {
            onTheWay.add(new Piece(0, new byte[0]));
        }
    }

    private static boolean give(BlockingQueue<Piece> onTheWay, Socket to) throws IOException, InterruptedException {
        try (to) {
            to.setTcpNoDelay(true);
            for (Piece piece = onTheWay.take(); piece.bytes().length > 0; piece = onTheWay.take()) {
                TimeUnit.NANOSECONDS.sleep(piece.dueNs() - System.nanoTime());
                to.getOutputStream().write(piece.bytes());
            }
            return true;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each ends with its socket, and the ledger shows any loss.
    private void start(Callable<Boolean> work) {
        threads.submit(work);
    }
}
