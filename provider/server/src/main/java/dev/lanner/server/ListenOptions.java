package dev.lanner.server;

import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Frame;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Where a server listens, and with which certificates. */
final class ListenOptions {
    @Option(
            names = "--listen",
            paramLabel = "HOST",
            description =
                    "An address of this machine, or 0.0.0.0 for all. Off loopback it needs a user, and has TLS. Default: ${DEFAULT-VALUE}.")
    private String host = Endpoint.LOOPBACK;

    @Option(names = "--port", paramLabel = "PORT", description = "0 takes a free one. Default: ${DEFAULT-VALUE}.")
    private int port = Frame.DEFAULT_PORT;

    @Option(names = "--tls", description = "Use TLS on loopback too.")
    private boolean tls;

    @Option(
            names = "--certificate",
            paramLabel = "FILE",
            description = "PEM with the chain, or PKCS#12. Default: its own, which the URL that it prints pins.")
    private @Nullable Path certificate;

    @Option(names = "--key", paramLabel = "FILE", description = "The PEM key, unless it is in the certificate's file.")
    private @Nullable Path key;

    @Option(
            names = "--key-password-file",
            paramLabel = "FILE",
            description = "Holds the password of the PKCS#12 file or the key.")
    private @Nullable Path passwordFile;

    @Option(
            names = "--client-ca",
            paramLabel = "FILE",
            description = "PEM authorities, whose client certificates log in as the user in their CN.")
    private @Nullable Path clientAuthority;

    Endpoint endpoint(CommandLine command) {
        if (certificate == null && (key != null || passwordFile != null)) {
            throw new ParameterException(command, "--key and --key-password-file need --certificate");
        }
        KeyFiles files = certificate == null ? null : new KeyFiles(certificate, key, passwordFile);
        return new Endpoint(host, port, tls, files, clientAuthority);
    }
}
