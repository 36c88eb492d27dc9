package dev.lanner.servers;

import java.io.IOException;
import java.nio.file.Path;

/** What {@code samples/orders/run} starts. */
public final class OrdersDemo {
    private OrdersDemo() {}

    public static void main(String[] args) throws IOException {
        Path folder = Project.ORDERS.resolveSibling(args[0]);
        int port = Ports.free();
        try (AppServer server = AppServer.install(args[0], folder)) {
            System.out.println("Setting up and starting " + args[0] + " in " + folder + "...");
            server.setUp("--default", "--port", String.valueOf(port)).orThrow();
            server.start();
            server.deploy(Project.ORDERS);
            System.out.printf("""
                    The shop is ready; Ctrl-C ends it. In another terminal, try:
                      curl -H 'Content-Type: text/plain' -d 'two teas' %1$s
                      curl -H 'Content-Type: text/plain' -d unicorn %1$s
                      curl %1$s
                      ./lanner queue list --url lanner://localhost:%2$d
                    """, server.uri("/orders/"), port);
            server.jvm().onExit().join();
        }
    }
}
