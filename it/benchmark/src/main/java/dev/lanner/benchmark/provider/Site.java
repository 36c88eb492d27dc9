package dev.lanner.benchmark.provider;

import static dev.lanner.benchmark.row.Setting.LINE;
import static dev.lanner.benchmark.row.Setting.LINK;

import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where one provider runs: all that its JVMs are told as arguments.
 *
 * @param folder its own, in the run's folder, which has the keys
 * @param sidePort for Lanner's HTTP, Classic's NIO and the floor's XA
 * @param farPort that of the broker to which this one forwards, or 0 for that broker itself
 * @param linePort that of the delaying relay. Without one nothing listens there, so it stands for a peer that is down
 */
public record Site(Provider provider, Path folder, int port, int sidePort, int farPort, int linePort) {
    public static Site onFreePorts(Provider provider, Path folder) throws IOException {
        try (var first = listen();
                var second = listen();
                var third = listen();
                var fourth = listen()) {
            return new Site(
                    provider,
                    folder,
                    first.getLocalPort(),
                    second.getLocalPort(),
                    third.getLocalPort(),
                    fourth.getLocalPort());
        }
    }

    public static Site parse(String[] arguments) {
        var next = List.of(arguments).iterator();
        return new Site(
                Provider.valueOf(next.next()),
                Path.of(next.next()),
                Integer.parseInt(next.next()),
                Integer.parseInt(next.next()),
                Integer.parseInt(next.next()),
                Integer.parseInt(next.next()));
    }

    public List<String> arguments() {
        return Stream.<Object>of(provider.name(), folder, port, sidePort, farPort, linePort)
                .map(String::valueOf)
                .toList();
    }

    public Path store() {
        return folder.resolve("store");
    }

    public Address address(Row row) {
        return new Address(port, row.is(LINK, "tls") ? new Keys(folder.resolveSibling("")) : null);
    }

    Address side() {
        return new Address(sidePort, null);
    }

    /** That of the broker to which this one forwards. */
    public Site far() {
        return new Site(provider, folder.resolve("far"), farPort, 0, 0, 0);
    }

    /** Where this broker first looks for the far one. */
    public Address way(Row row) {
        return new Address(row.is(LINE, "direct") ? farPort : linePort, null);
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    }
}
