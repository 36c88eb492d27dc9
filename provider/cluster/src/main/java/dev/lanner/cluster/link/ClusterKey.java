package dev.lanner.cluster.link;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.manager.network.OwnCertificate;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** The one key that all members of a cluster hold. Each proves it to the other on every link, on loopback too. */
public final class ClusterKey {
    private final Path file;
    private final SSLSocketFactory sockets;
    private final PublicKey publicKey;

    /** Makes the file if there is none. */
    public ClusterKey(Path file) {
        this.file = file.toAbsolutePath();
        try {
            if (Files.notExists(file)) {
                create(this.file);
            }
            Identity own = Identity.read(new KeyFiles(file, null, null));
            publicKey = own.certificate().getPublicKey();
            SSLContext context = SSLContext.getInstance(Certificates.PROTOCOL);
            context.init(own.keyManagers(), new TrustManager[] {Certificates.trusting(file, null)}, null);
            sockets = context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new LannerException(
                    ErrorCode.TLS_FAILED, "Cannot use the cluster key %s: %s.".formatted(this.file, e), e);
        }
    }

    /** Members on one machine may start together, and the first key must stay. */
    private static void create(Path file) throws IOException {
        Path folder = Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Path drafts = Files.createTempDirectory(folder, "draft");
        Path draft = OwnCertificate.in(drafts).certificate();
        try {
            Files.createLink(file, draft);
            new FileDisk(folder).syncDirectory();
        } catch (FileAlreadyExistsException madeMeanwhile) {
            // That one is used.
        } finally {
            Files.delete(draft);
            Files.delete(drafts);
        }
    }

    SSLSocket secure(Socket socket, boolean calling) throws IOException {
        var tls = (SSLSocket) sockets.createSocket(socket, null, socket.getPort(), true);
        tls.setEnabledProtocols(new String[] {Certificates.PROTOCOL});
        tls.setUseClientMode(calling);
        tls.setNeedClientAuth(!calling);
        try {
            tls.startHandshake();
        } catch (SSLException refusal) {
            if (refusal.getCause() instanceof java.security.cert.CertificateException) {
                throw anotherKey(refusal);
            }
            throw refusal;
        }
        // The file may hold an authority's certificate too, and what that has signed for others must not get in.
        if (!tls.getSession().getPeerCertificates()[0].getPublicKey().equals(publicKey)) {
            throw anotherKey(null);
        }
        return tls;
    }

    private IOException anotherKey(@Nullable Throwable cause) {
        return new IOException(
                "it has another cluster key. Copy %s from one member to the others".formatted(file), cause);
    }
}
