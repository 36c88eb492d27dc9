package dev.lanner.core.tls;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;

/** A private key, and its certificate followed by those of the issuers. */
public final class Identity {
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    private final PrivateKey key;
    private final List<X509Certificate> chain;

    public Identity(PrivateKey key, List<X509Certificate> chain) {
        this.key = key;
        this.chain = chain;
    }

    /** Throws unless the key belongs to a certificate that is valid now. */
    public static Identity read(KeyFiles files) {
        TlsFile file = TlsFile.read(files.certificate());
        char[] password = TlsFile.password(files.passwordFile());
        try {
            Identity identity = file.isPem() || files.key() != null
                    ? fromPem(file, files.key() == null ? file : TlsFile.read(files.key()), password)
                    : fromPkcs12(file, password);
            String lapse = Certificates.lapse(identity.certificate());
            if (lapse != null) {
                throw file.unusable(lapse);
            }
            return identity;
        } catch (UnrecoverableKeyException e) {
            throw file.wrongPassword(password);
        } catch (GeneralSecurityException e) {
            throw file.unusable(e.toString());
        }
    }

    public X509Certificate certificate() {
        return chain.get(0);
    }

    public KeyManager[] keyManagers() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS"); // It stays in memory. PKCS#12 would hash its password slowly.
        store.load(null, null);
        store.setKeyEntry("own", key, new char[0], chain.toArray(Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, new char[0]);
        return factory.getKeyManagers();
    }

    private static Identity fromPem(TlsFile file, TlsFile keyFile, char[] password) {
        List<X509Certificate> certificates = new ArrayList<>(file.pemCertificates());
        // A file to which renewals are appended has several certificates for one key.
        certificates.sort(Comparator.comparing(each -> Certificates.lapse(each) != null));
        PemKey pem = PemKey.in(keyFile, password);
        for (X509Certificate certificate : certificates) {
            PrivateKey key = pem.like(certificate.getPublicKey());
            if (key != null && matches(key, certificate)) {
                return new Identity(key, chainFrom(certificate, certificates));
            }
        }
        throw keyFile.unusable("its key does not match the certificate in " + file.path()
                + ". Name the RSA, EC or EdDSA key that the certificate was issued for");
    }

    private static Identity fromPkcs12(TlsFile file, char[] password) throws GeneralSecurityException {
        KeyStore store = file.pkcs12(password);
        List<Identity> found = new ArrayList<>();
        for (String alias : Collections.list(store.aliases())) {
            Certificate[] chain = store.getCertificateChain(alias);
            if (chain != null && store.getKey(alias, password) instanceof PrivateKey key) {
                found.add(new Identity(
                        key,
                        Arrays.stream(chain).map(X509Certificate.class::cast).toList()));
            }
        }
        if (found.size() != 1) {
            throw file.unusable("it has " + found.size() + " keys with a certificate, but must have one");
        }
        if (!matches(found.get(0).key, found.get(0).certificate())) {
            throw file.unusable("its key does not match its certificate, or is not an RSA, EC or EdDSA key");
        }
        return found.get(0);
    }

    private static boolean matches(PrivateKey key, X509Certificate certificate) {
        try {
            Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(key.getAlgorithm(), "none"));
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static List<X509Certificate> chainFrom(X509Certificate own, List<X509Certificate> all) {
        List<X509Certificate> chain = new ArrayList<>(List.of(own));
        for (int i = 0; i < chain.size(); i++) {
            X509Certificate issued = chain.get(i);
            all.stream()
                    .filter(each -> each.getSubjectX500Principal().equals(issued.getIssuerX500Principal()))
                    .filter(each -> !chain.contains(each))
                    .findFirst()
                    .ifPresent(chain::add);
        }
        return chain;
    }
}
