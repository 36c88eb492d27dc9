package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.Certificates;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.jspecify.annotations.Nullable;

/**
 * Turns a client's certificate into a user's name. The handshake proves only that the client has the key, and
 * {@link #user} judges the chain afterwards: so a resumed session is judged too, and a refusal can give its cause.
 */
record ClientCheck(X509TrustManager authorities) implements X509TrustManager {
    /** Null if the client showed no certificate. Throws if it showed one that is not good. */
    @Nullable
    String user(SSLSession session) {
        X509Certificate[] chain;
        try {
            chain = Arrays.stream(session.getPeerCertificates()).toArray(X509Certificate[]::new);
        } catch (SSLPeerUnverifiedException none) {
            return null;
        }
        try {
            authorities.checkClientTrusted(chain, chain[0].getPublicKey().getAlgorithm());
        } catch (CertificateException e) {
            throw refusal(Certificates.fault(chain, e, "Use one from an authority in the server's --client-ca"));
        }
        String lapse = Certificates.lapse(chain[0]); // The JDK ignores the dates of one that is itself trusted.
        if (lapse != null) {
            throw refusal(lapse);
        }
        X500Name subject =
                X500Name.getInstance(chain[0].getSubjectX500Principal().getEncoded());
        List<AttributeTypeAndValue> names = Arrays.stream(subject.getRDNs())
                .flatMap(part -> Arrays.stream(part.getTypesAndValues()))
                .filter(part -> part.getType().equals(BCStyle.CN))
                .toList();
        if (names.size() == 1 && names.get(0).getValue() instanceof ASN1String name) {
            return name.getString();
        }
        throw refusal(Certificates.name(chain[0]) + " must have one common name (CN), which is the user's");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("only clients are checked here");
    }

    /** None, because a client would hold back a certificate from another issuer, and never learn why it fails. */
    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static LannerException refusal(String cause) {
        return new LannerException(
                ErrorCode.TLS_FAILED, "The queue manager refused this client's certificate: " + cause + ".");
    }
}
