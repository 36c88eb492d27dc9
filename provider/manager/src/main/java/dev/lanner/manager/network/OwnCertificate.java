package dev.lanner.manager.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.tls.KeyFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERGeneralizedTime;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERUTCTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** The certificate of a queue manager that was given none. Clients pin its key, so it names no host and never ends. */
public final class OwnCertificate {
    private static final String FILE = "tls.pem";
    private static final AlgorithmIdentifier SIGNED_BY = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);

    private OwnCertificate() {}

    /** Makes the file once. One that is damaged is not replaced, because a new key would lock out every client. */
    public static KeyFiles in(Path folder) {
        Path file = folder.resolve(FILE);
        if (Files.notExists(file)) {
            try {
                write(folder);
            } catch (IOException | GeneralSecurityException e) {
                throw new LannerException(
                        ErrorCode.TLS_FAILED, "Cannot make a certificate in %s: %s.".formatted(file, e), e);
            }
        }
        return new KeyFiles(file, null, null);
    }

    static Identity temporary() {
        try {
            KeyPair keys = newKeys();
            var certificate = (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(sign(keys)));
            return new Identity(keys.getPrivate(), List.of(certificate));
        } catch (IOException | GeneralSecurityException e) {
            throw new LannerException(ErrorCode.TLS_FAILED, "Cannot make a certificate: " + e + ".", e);
        }
    }

    private static void write(Path folder) throws GeneralSecurityException, IOException {
        KeyPair keys = newKeys();
        String text = pem("CERTIFICATE", sign(keys))
                + pem("PRIVATE KEY", keys.getPrivate().getEncoded());
        SecretFile.write(folder, FILE, text.getBytes(US_ASCII));
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    private static byte[] sign(KeyPair keys) throws GeneralSecurityException, IOException {
        var name = new X500Name("CN=Lanner");
        var fields = new V3TBSCertificateGenerator();
        fields.setSerialNumber(new ASN1Integer(new BigInteger(127, new SecureRandom())));
        fields.setSubject(name);
        fields.setIssuer(name);
        fields.setStartDate(new Time(new DERUTCTime("700101000000Z")));
        fields.setEndDate(new Time(new DERGeneralizedTime("99991231235959Z")));
        fields.setSubjectPublicKeyInfo(
                SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
        fields.setSignature(SIGNED_BY);
        TBSCertificate unsigned = fields.generateTBSCertificate();
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(keys.getPrivate());
        signature.update(unsigned.getEncoded());
        return new DERSequence(new ASN1Encodable[] {unsigned, SIGNED_BY, new DERBitString(signature.sign())})
                .getEncoded();
    }

    private static String pem(String label, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }
}
