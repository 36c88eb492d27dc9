package dev.lanner.faults;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** A certificate with its key, made afresh, so that no test holds a key or runs out of date. */
record Issued(KeyPair keys, X509Certificate certificate) {
    private static final Duration DAY = Duration.ofDays(1);

    static Issued root(String name) {
        return make(
                null,
                "CN=" + name,
                null,
                "EC",
                Instant.now().minus(DAY),
                Instant.now().plus(DAY));
    }

    Issued authority(String name) {
        return make(
                this,
                "CN=" + name,
                null,
                "EC",
                Instant.now().minus(DAY),
                Instant.now().plus(DAY));
    }

    Issued issue(String subject, String host) {
        return issue(subject, host, "EC", 0);
    }

    /** It is valid for two days around the given one, where 0 is today. */
    Issued issue(String subject, String host, String algorithm, int day) {
        Instant middle = Instant.now().plus(DAY.multipliedBy(day));
        return make(this, subject, host, algorithm, middle.minus(DAY), middle.plus(DAY));
    }

    String pem() throws GeneralSecurityException {
        return block("CERTIFICATE", certificate.getEncoded());
    }

    String pkcs8() {
        return block("PRIVATE KEY", keys.getPrivate().getEncoded());
    }

    /** PKCS#1 for RSA, and SEC1 for EC. */
    String bareKey() {
        return block(
                keys.getPrivate().getAlgorithm() + " PRIVATE KEY",
                PrivateKeyInfo.getInstance(keys.getPrivate().getEncoded())
                        .getPrivateKey()
                        .getOctets());
    }

    Path pkcs12(Path file, String password, Issued issuer) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry(
                "own", keys.getPrivate(), password.toCharArray(), new Certificate[] {certificate, issuer.certificate});
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, password.toCharArray());
        }
        return file;
    }

    static String block(String label, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                .formatted(label, Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der), label);
    }

    private static Issued make(Issued issuer, String subject, String host, String algorithm, Instant from, Instant to) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(algorithm.equals("RSA") ? 2048 : 256);
            KeyPair keys = generator.generateKeyPair();
            var extensions = new ExtensionsGenerator();
            extensions.addExtension(Extension.basicConstraints, true, new BasicConstraints(host == null));
            if (host != null) {
                extensions.addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.dNSName, host)));
            }
            var signedBy = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
            var fields = new V3TBSCertificateGenerator();
            fields.setSerialNumber(new ASN1Integer(System.nanoTime() & Long.MAX_VALUE));
            fields.setSubject(new X500Name(subject));
            fields.setIssuer(
                    issuer == null
                            ? new X500Name(subject)
                            : X500Name.getInstance(
                                    issuer.certificate.getSubjectX500Principal().getEncoded()));
            fields.setStartDate(new Time(Date.from(from)));
            fields.setEndDate(new Time(Date.from(to)));
            fields.setSubjectPublicKeyInfo(
                    SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
            fields.setExtensions(extensions.generate());
            fields.setSignature(signedBy);
            var unsigned = fields.generateTBSCertificate();
            Signature signature = Signature.getInstance("SHA256withECDSA");
            signature.initSign((issuer == null ? keys : issuer.keys).getPrivate());
            signature.update(unsigned.getEncoded());
            byte[] der = new DERSequence(new ASN1Encodable[] {unsigned, signedBy, new DERBitString(signature.sign())})
                    .getEncoded();
            return new Issued(keys, (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der)));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
