package dev.lanner.client.link;

import dev.lanner.core.name.Quoted;
import dev.lanner.core.tls.Certificates;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Judges a queue manager's certificate by pin, or by the JDK's rules on issuers and hosts, and says why it fails. */
final class ServerCheck extends X509ExtendedTrustManager {
    private final List<String> pins;

    /** Null if the pins alone decide. */
    private final @Nullable X509ExtendedTrustManager authorities;

    ServerCheck(TlsOptions options) throws GeneralSecurityException, IOException {
        pins = options.pins();
        authorities = pins.isEmpty() || options.trust() != null
                ? Certificates.trusting(options.trust(), options.trustPasswordFile())
                : null;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        if (!pins.isEmpty() && !pins.contains(Certificates.pin(chain[0]))) {
            // The other key's pin is left out, so that nobody pastes an impostor's into the URL.
            throw new CertificateException("its key does not match the URL's pin. It has a new key, or is another"
                    + " server. Take the URL that 'lanner server' prints");
        }
        if (authorities == null) {
            return;
        }
        try {
            authorities.checkServerTrusted(chain, authType, engine);
        } catch (CertificateException refusal) {
            throw new CertificateException(explain(authorities, chain, authType, engine, refusal), refusal);
        }
        String lapse = Certificates.lapse(chain[0]); // The JDK ignores the dates of one that is itself trusted.
        if (lapse != null) {
            throw new CertificateException(lapse);
        }
    }

    private static String explain(
            X509ExtendedTrustManager authorities,
            X509Certificate[] chain,
            String authType,
            SSLEngine engine,
            CertificateException refusal) {
        String remedy = "Add trust=FILE with the issuer's certificate to the URL, or take the URL with a pin that"
                + " 'lanner server' prints";
        try {
            authorities.checkServerTrusted(chain, authType); // The same check, but for the host.
        } catch (CertificateException withAnyHost) {
            return Certificates.fault(chain, withAnyHost, remedy);
        }
        if (refusal.getCause() instanceof GeneralSecurityException) {
            return Certificates.fault(chain, refusal, remedy);
        }
        List<String> hosts = Certificates.hosts(chain[0]);
        return "%s is not for the host %s%s. Use a name that it lists, or have it issued for this one"
                .formatted(
                        Certificates.name(chain[0]),
                        Quoted.of(engine.getPeerHost()),
                        hosts.isEmpty() ? "" : ", but for " + Quoted.of(String.join(", ", hosts)));
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static CertificateException unused() {
        return new CertificateException("only a client's engine may ask");
    }
}
