package dev.lanner.benchmark.provider;

import static dev.lanner.benchmark.row.Setting.LINE;
import static dev.lanner.benchmark.row.Setting.LINK;

import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where one provider runs: all that its JVMs are told as arguments.
 *
 * @param folder its own, in the run's folder, which has the keys
 * @param sidePort for Lanner's HTTP, Classic's NIO and the floor's XA
 * @param farPort that of the broker to which this one forwards, or 0 for that broker itself
 * @param linePort that of the delaying relay. Without one nothing listens there, so it stands for a peer that is down
 * @param replicaPorts for the brokers of a replicated row
 */
public record Site(
        Provider provider, Path folder, int port, int sidePort, int farPort, int linePort, List<Integer> replicaPorts) {
    private static final int OWN_PORTS = 4;

    public static Site onFreePorts(Provider provider, Path folder) throws IOException {
        var sockets = new ArrayList<ServerSocket>();
        try {
            while (sockets.size() < OWN_PORTS + Replicas.PORTS) {
                sockets.add(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));
            }
            return on(
                    provider,
                    folder,
                    sockets.stream().map(ServerSocket::getLocalPort).toList());
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }

    public static Site parse(String[] arguments) {
        List<Integer> ports =
                Stream.of(arguments[2].split(",", -1)).map(Integer::valueOf).toList();
        return on(Provider.valueOf(arguments[0]), Path.of(arguments[1]), ports);
    }

    private static Site on(Provider provider, Path folder, List<Integer> ports) {
        List<Integer> rest = ports.subList(OWN_PORTS, ports.size());
        return new Site(provider, folder, ports.get(0), ports.get(1), ports.get(2), ports.get(3), rest);
    }

    public List<String> arguments() {
        String ports = Stream.concat(Stream.of(port, sidePort, farPort, linePort), replicaPorts.stream())
                .map(String::valueOf)
                .collect(Collectors.joining(","));
        return List.of(provider.name(), folder.toString(), ports);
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
        return new Site(provider, folder.resolve("far"), farPort, 0, 0, 0, List.of());
    }

    /** Where this broker first looks for the far one. */
    public Address way(Row row) {
        return new Address(row.is(LINE, "direct") ? farPort : linePort, null);
    }
}
