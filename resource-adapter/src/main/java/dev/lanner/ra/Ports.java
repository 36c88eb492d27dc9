package dev.lanner.ra;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.operations.Notation;
import dev.lanner.ra.shared.Settings;
import dev.lanner.web.WebOptions;
import jakarta.resource.spi.InvalidPropertyException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an embedded queue manager serves other processes. Both ports have the same address and TLS. */
record Ports(@Nullable Endpoint messages, @Nullable WebOptions http) {
    static final Ports NONE = new Ports(null, null);

    private static final int PORT_MAX = 65_535;

    static Ports of(LannerResourceAdapter adapter) throws InvalidPropertyException {
        Endpoint shared = withoutPort(adapter);
        Endpoint messages = on(shared, "Port", adapter.getPort());
        Endpoint http = on(shared, "HttpPort", adapter.getHttpPort());
        String hosts = adapter.getHttpHosts();
        if (messages == null && http == null && (adapter.getListen() != null || shared.tls())) {
            throw Settings.invalid("Port", "It is not set, so Listen and the properties for TLS would do nothing.");
        } else if (http == null && hosts != null) {
            throw Settings.invalid("HttpPort", "It is not set, but HttpHosts is.");
        } else if (http != null && http.equals(messages)) {
            throw Settings.invalid("HttpPort", "It is the same as Port. HTTP needs a port of its own.");
        }
        List<String> names = Settings.parse("HttpHosts", () -> Notation.hosts(requireNonNullElse(hosts, "")));
        return new Ports(messages, http == null ? null : WebOptions.on(http).withHosts(names));
    }

    private static Endpoint withoutPort(LannerResourceAdapter adapter) throws InvalidPropertyException {
        Path chain = Settings.path("Certificate", adapter.getCertificate());
        Path key = Settings.path("Key", adapter.getKey());
        Path keyPassword = Settings.path("KeyPasswordFile", adapter.getKeyPasswordFile());
        if (chain == null && (key != null || keyPassword != null)) {
            throw Settings.invalid("Certificate", "It is not set, but Key or KeyPasswordFile is.");
        }
        return new Endpoint(
                requireNonNullElse(adapter.getListen(), Endpoint.LOOPBACK),
                0,
                Settings.oneOf("Tls", adapter.getTls(), "false", "true").equals("true"),
                chain == null ? null : new KeyFiles(chain, key, keyPassword),
                Settings.path("ClientCa", adapter.getClientCa()));
    }

    private static @Nullable Endpoint on(Endpoint shared, String property, @Nullable String port)
            throws InvalidPropertyException {
        if (port == null) {
            return null;
        }
        int number = Settings.number(property, port, PORT_MAX);
        return new Endpoint(shared.host(), number, shared.tls(), shared.certificate(), shared.clientAuthority());
    }
}
