package dev.lanner.samples.bookshops;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Stands in for the network between the shops and the head office: a relay that can be cut. */
final class Lines implements AutoCloseable {
    private final ServerSocket exchange = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> calls = new ArrayList<>();
    private boolean up = true;

    private interface Work {
        void run() throws IOException;
    }

    Lines(int officePort) throws IOException {
        start(() -> {
            while (!exchange.isClosed()) {
                putThrough(exchange.accept(), officePort);
            }
        });
    }

    String url() {
        return "lanner://localhost:" + exchange.getLocalPort();
    }

    synchronized void down() throws IOException {
        up = false;
        for (Socket call : calls) {
            call.close();
        }
        calls.clear();
    }

    synchronized void up() {
        up = true;
    }

    @Override
    public void close() throws IOException {
        exchange.close();
        down();
    }

    private synchronized void putThrough(Socket shop, int officePort) throws IOException {
        if (!up) {
            shop.close();
            return;
        }
        var office = new Socket(InetAddress.getLoopbackAddress(), officePort);
        calls.addAll(List.of(shop, office));
        start(() -> copy(shop, office));
        start(() -> copy(office, shop));
    }

    private static void copy(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    private static void start(Work work) {
        new Thread(() -> {
                    try {
                        work.run();
                    } catch (IOException expected) {
                        // The line has been cut.
                    }
                })
                .start();
    }
}
