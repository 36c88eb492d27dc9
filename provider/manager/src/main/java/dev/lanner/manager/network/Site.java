package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.manager.driver.Host;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An endpoint that may be served, in any protocol. Off loopback it needs users, and has TLS. */
record Site(Endpoint endpoint, InetAddress host, @Nullable ServerTls tls) implements AutoCloseable {
    /** {@code folder} is where it keeps a certificate that it makes. */
    static Site of(Endpoint endpoint, Host manager, @Nullable Path folder) {
        InetAddress host = resolve(endpoint.host());
        if (!host.isLoopbackAddress() && !manager.mayHaveUsers()) {
            throw noUsers(endpoint.host(), folder);
        }
        return new Site(
                endpoint,
                host,
                endpoint.tls() || !host.isLoopbackAddress()
                        ? new ServerTls(endpoint, certificate(endpoint, manager, folder))
                        : null);
    }

    /** Host and port for a URL. A certificate that was given decides the host, because clients check it. */
    String authority(int port, Supplier<String> machineName) {
        String name = host.isAnyLocalAddress() ? machineName.get() : endpoint.host();
        List<String> certified = certifiedHosts();
        if (!certified.contains(name)) {
            name = certified.stream()
                    .filter(each -> !each.contains("*"))
                    .findFirst()
                    .orElse(name);
        }
        return (name.contains(":") && !name.startsWith("[") ? "[" + name + "]" : name) + ":" + port;
    }

    List<String> certifiedHosts() {
        return tls == null || endpoint.certificate() == null ? List.of() : Certificates.hosts(tls.certificate());
    }

    LannerException cannotBind(Throwable cause) {
        String start =
                "Cannot listen on port %d of %s: %s. ".formatted(endpoint.port(), endpoint.host(), cause.getMessage());
        return isOwn(host)
                ? new LannerException(
                        ErrorCode.PORT_IN_USE, start + "Stop the program that uses it, or choose another port.", cause)
                : new LannerException(
                        ErrorCode.INVALID_ARGUMENT,
                        start + "Name an address of this machine, or 0.0.0.0 for all of them.",
                        cause);
    }

    @Override
    public void close() {
        if (tls != null) {
            tls.close();
        }
    }

    private static @Nullable KeyFiles certificate(Endpoint endpoint, Host manager, @Nullable Path folder) {
        KeyFiles given = endpoint.certificate() != null ? endpoint.certificate() : manager.certificate();
        return given == null && folder != null ? OwnCertificate.in(folder) : given;
    }

    private static InetAddress resolve(String host) {
        try {
            return host.equals(Endpoint.LOOPBACK)
                    ? InetAddress.getLoopbackAddress()
                    : InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException e) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot listen on %s: the host is unknown. For all interfaces, use 0.0.0.0."
                            .formatted(Quoted.of(host)),
                    e);
        }
    }

    private static LannerException noUsers(String host, @Nullable Path folder) {
        String url = folder == null ? "URL" : "lanner:embedded:" + folder;
        if (!url.matches("[\\w:/.-]+")) { // A name that a shell would act on is not offered for pasting.
            url = url.matches("[^$`!%\"\\p{Cntrl}]+") ? '"' + url + '"' : "lanner:embedded:DIR";
        }
        return new LannerException(
                ErrorCode.NOT_ALLOWED,
                ("Cannot listen on %s: there are no users, so anyone on the network could get in. Run 'lanner user add NAME"
                                + " --admin --password-stdin --url %s', and then start again.")
                        .formatted(host, url));
    }

    private static boolean isOwn(InetAddress host) {
        try {
            return host.isLoopbackAddress()
                    || host.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(host) != null;
        } catch (SocketException unknown) {
            return true;
        }
    }
}
