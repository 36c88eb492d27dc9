package dev.lanner.web;

import dev.lanner.core.wire.Endpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How to serve the HTTP port.
 *
 * @param endpoint as for the message port, but with the HTTP port's number
 * @param hosts more names by which callers may reach it, besides addresses, the machine's name and the certificate's
 * @param pages a folder of the operator's own files, which anyone may read under {@code /pages/}
 * @param triggers gives each trigger's state
 */
public record WebOptions(
        Endpoint endpoint, List<String> hosts, @Nullable Path pages, Supplier<List<Map<String, Object>>> triggers) {
    public WebOptions {
        hosts = List.copyOf(hosts);
    }

    public static WebOptions on(Endpoint endpoint) {
        return new WebOptions(endpoint, List.of(), null, List::of);
    }

    public WebOptions withHosts(List<String> names) {
        return new WebOptions(endpoint, names, pages, triggers);
    }

    public WebOptions withPages(@Nullable Path folder) {
        return new WebOptions(endpoint, hosts, folder, triggers);
    }

    public WebOptions withTriggers(Supplier<List<Map<String, Object>>> states) {
        return new WebOptions(endpoint, hosts, pages, states);
    }
}
