package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.tls.KeyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V1TBSCertificateGenerator;

/** A file with a certificate and its key. After a first byte of 1 the input is their DER, to get past Base64. */
final class PemFiles implements Target {
    private final Path file = temporaryFile();

    @Override
    public List<byte[]> seeds() throws Exception {
        var generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        KeyPair keys = generator.generateKeyPair();
        byte[] certificate = certificateFor(keys);
        byte[] key = keys.getPrivate().getEncoded();
        byte[] parts = ByteBuffer.allocate(2 + certificate.length + key.length)
                .putChar((char) certificate.length)
                .put(certificate)
                .put(key)
                .array();
        return List.of(Target.chosen(0, pem(certificate, key)), Target.chosen(1, parts));
    }

    @Override
    public boolean check(byte[] input) throws IOException {
        Files.write(file, Target.choice(input, 2) == 0 ? Target.rest(input) : pemOf(Target.rest(input)));
        return unlessRefused(() -> Identity.read(new KeyFiles(file, null, null)), ErrorCode.TLS_FAILED) != null;
    }

    /** Its signature is not looked at when one's own certificate is read. */
    private static byte[] certificateFor(KeyPair keys) throws IOException {
        var algorithm = new AlgorithmIdentifier(PKCSObjectIdentifiers.sha256WithRSAEncryption);
        var fields = new V1TBSCertificateGenerator();
        fields.setSerialNumber(new ASN1Integer(1));
        fields.setSignature(algorithm);
        fields.setIssuer(new X500Name("CN=shop"));
        fields.setSubject(new X500Name("CN=shop"));
        fields.setStartDate(new Time(Date.from(Instant.EPOCH)));
        fields.setEndDate(new Time(Date.from(Instant.parse("2999-01-01T00:00:00Z"))));
        fields.setSubjectPublicKeyInfo(
                SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
        return new DERSequence(
                        new ASN1Encodable[] {fields.generateTBSCertificate(), algorithm, new DERBitString(new byte[1])})
                .getEncoded();
    }

    private static byte[] pemOf(byte[] parts) {
        int split = parts.length < 2
                ? parts.length
                : Math.min(parts.length, 2 + ByteBuffer.wrap(parts).getChar());
        return pem(
                Arrays.copyOfRange(parts, Math.min(2, split), split), Arrays.copyOfRange(parts, split, parts.length));
    }

    private static byte[] pem(byte[] certificate, byte[] key) {
        return (block("CERTIFICATE", certificate) + block("PRIVATE KEY", key)).getBytes(UTF_8);
    }

    private static String block(String label, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der));
    }

    private static Path temporaryFile() {
        try {
            Path file = Files.createTempFile("lanner-fuzz", ".pem");
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
