package dev.lanner.core.tls;

import dev.lanner.core.bytes.Digests;
import dev.lanner.core.name.Quoted;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Whom to trust, and what to tell a user about a certificate. */
public final class Certificates {
    /** Both sides are Lanner, so there is no old peer to allow for. */
    public static final String PROTOCOL = "TLSv1.3";

    private static final List<Integer> DNS_NAME_AND_IP_ADDRESS = List.of(2, 7);

    private Certificates() {}

    /** Trusts the certificates in a PEM or PKCS#12 file, or with no file those that the JVM trusts. */
    public static X509ExtendedTrustManager trusting(@Nullable Path path, @Nullable Path passwordFile)
            throws GeneralSecurityException, IOException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(path == null ? null : anchors(TlsFile.read(path), passwordFile));
        var manager = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
        if (path != null && manager.getAcceptedIssuers().length == 0) {
            throw TlsFile.unusable(path, "it has no certificate that is marked as trusted. Use a PEM file");
        }
        return manager;
    }

    /** The SHA-256 of the public key, in hex. It stays the same across renewals that keep the key. */
    public static String pin(X509Certificate certificate) {
        return HexFormat.of()
                .formatHex(Digests.sha256(certificate.getPublicKey().getEncoded()));
    }

    /** The host names and addresses that it was issued for. */
    public static List<String> hosts(X509Certificate certificate) {
        try {
            Collection<List<?>> names = certificate.getSubjectAlternativeNames();
            return names == null
                    ? List.of()
                    : names.stream()
                            .filter(name -> DNS_NAME_AND_IP_ADDRESS.contains((Integer) name.get(0)))
                            .map(name -> String.valueOf(name.get(1)))
                            .toList();
        } catch (CertificateParsingException e) {
            return List.of();
        }
    }

    /** Says why it is not valid now, or null if it is. */
    public static @Nullable String lapse(X509Certificate certificate) {
        Instant now = Instant.now();
        Instant start = certificate.getNotBefore().toInstant();
        Instant end = certificate.getNotAfter().toInstant();
        if (now.isAfter(end)) {
            return "%s expired at %s. Renew it".formatted(name(certificate), end);
        }
        return now.isBefore(start)
                ? "%s is not valid until %s. Check the clocks".formatted(name(certificate), start)
                : null;
    }

    /** Says why a trust manager refused the chain. {@code remedy} is for an issuer that is not known. */
    public static String fault(X509Certificate[] chain, CertificateException refusal, String remedy) {
        for (X509Certificate certificate : chain) {
            String lapse = lapse(certificate);
            if (lapse != null) {
                return lapse;
            }
        }
        if (refusal.getCause() instanceof CertPathBuilderException) {
            String issuer = chain[chain.length - 1].getIssuerX500Principal().getName();
            return "%s comes from the unknown issuer %s. %s".formatted(name(chain[0]), Quoted.of(issuer), remedy);
        }
        return "%s was refused: %s".formatted(name(chain[0]), Quoted.of(String.valueOf(refusal.getMessage())));
    }

    public static String name(X509Certificate certificate) {
        return "the certificate "
                + Quoted.of(certificate.getSubjectX500Principal().getName());
    }

    private static KeyStore anchors(TlsFile file, @Nullable Path passwordFile)
            throws GeneralSecurityException, IOException {
        if (!file.isPem()) {
            return file.pkcs12(TlsFile.password(passwordFile));
        }
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (X509Certificate certificate : file.pemCertificates()) {
            store.setCertificateEntry(String.valueOf(store.size()), certificate);
        }
        return store;
    }
}
