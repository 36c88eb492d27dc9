package dev.lanner.benchmark;

import dev.lanner.benchmark.load.Style;
import dev.lanner.benchmark.load.Timing;
import dev.lanner.benchmark.provider.Address;
import dev.lanner.benchmark.provider.Keys;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One workload on one provider: all that a child JVM is told, as its arguments.
 *
 * @param farPort that of the broker to which this one forwards, or 0 for that broker itself
 * @param linePort that of the delaying relay. In other rows nothing listens there, so it stands for a peer that is down
 */
record Assignment(
        Workload workload,
        Provider provider,
        Timing timing,
        int bodyBytes,
        int depth,
        Path folder,
        int port,
        boolean secure,
        int farPort,
        int linePort) {
    static Assignment parse(String[] arguments) {
        var next = List.of(arguments).iterator();
        return new Assignment(
                Workload.valueOf(next.next()),
                Provider.valueOf(next.next()),
                new Timing(Long.parseLong(next.next()), Long.parseLong(next.next()), Integer.parseInt(next.next())),
                Integer.parseInt(next.next()),
                Integer.parseInt(next.next()),
                Path.of(next.next()),
                Integer.parseInt(next.next()),
                Boolean.parseBoolean(next.next()),
                Integer.parseInt(next.next()),
                Integer.parseInt(next.next()));
    }

    List<String> arguments() {
        return Stream.<Object>of(
                        workload.name(),
                        provider.name(),
                        timing.warmUpMs(),
                        timing.windowMs(),
                        timing.windows(),
                        bodyBytes,
                        depth,
                        folder,
                        port,
                        secure,
                        farPort,
                        linePort)
                .map(String::valueOf)
                .toList();
    }

    Address address() {
        return new Address(port, secure ? new Keys(folder.resolveSibling("")) : null);
    }

    /** What the broker to which this one forwards is told. */
    Assignment far() {
        return new Assignment(
                workload, provider, timing, bodyBytes, depth, folder.resolveSibling("far"), farPort, false, 0, 0);
    }

    /** Where this broker first looks for the far one. */
    Address way() {
        return new Address(
                workload == Workload.FORWARD || workload == Workload.FORWARD_SEND_UP ? farPort : linePort, null);
    }

    /** A row that uses HTTP has no use for the relay's port. Any other lets the server take a free one. */
    int httpPort() {
        return workload.usesHttp() ? linePort : 0;
    }

    Style style() {
        return new Style(workload.persistent(), workload.receipt(), bodyBytes);
    }
}
