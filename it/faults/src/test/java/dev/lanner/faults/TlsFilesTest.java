package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.tls.Renewing;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.QueueManager;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsFilesTest extends TlsFixture {
    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC"})
    void pemIsReadAsAuthoritiesIssueIt(String algorithm) throws Exception {
        Issued own = MIDDLE.issue("CN=server", "localhost", algorithm, 0);
        Path chain = file(own.pem() + MIDDLE.pem());
        String untidy = "\uFEFFBag Attributes\n" + Issued.block("EC PARAMETERS", new byte[] {6, 1, 1}) + own.bareKey()
                + "subject=x\n" + ROOT.pem() + own.pem() + "\n\n" + MIDDLE.pem().strip();
        for (String url : List.of(
                serve(chain, file(own.pkcs8()), null),
                serve(chain, file(own.bareKey()), null),
                serve(file(untidy.replace("\n", "\r\n")), null, null))) {
            assertThat(url).matches("lanners://localhost:\\d+");
            assertThat(connect(url + trustingRoot()).encrypted()).isTrue();
        }
    }

    @Test
    void pkcs12ServesAndIsTrustedWithItsPasswordInAFile() throws Exception {
        Path password = file("hunter22\r\n");
        Path keys = SERVER.pkcs12(folder.resolve("server.p12"), "hunter22", MIDDLE);
        Path trust = folder.resolve("trust.p12");
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry("root", ROOT.certificate());
        try (var out = Files.newOutputStream(trust)) {
            store.store(out, "hunter22".toCharArray());
        }
        String url = serve(keys, null, password) + "?trust=" + trust;

        assertThat(connect(url + "&trustPasswordFile=" + password).encrypted()).isTrue();
        assertTlsFails(() -> serve(keys, null, file("h\u00FCnter22")), "outside ASCII");
        assertTlsFails(() -> connect(url), "trust.p12", "needs a password");
        assertThatThrownBy(() -> serve(keys, null, file("hunter23")))
                .hasMessageContaining("the password is wrong")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void encryptedPemKeyNeedsItsPassword() throws Exception {
        Cipher cipher = Cipher.getInstance("PBEWithHmacSHA256AndAES_256");
        cipher.init(
                Cipher.ENCRYPT_MODE,
                SecretKeyFactory.getInstance(cipher.getAlgorithm())
                        .generateSecret(new PBEKeySpec("hunter22".toCharArray())));
        var how = new AlgorithmIdentifier(
                PKCSObjectIdentifiers.id_PBES2,
                ASN1Primitive.fromByteArray(cipher.getParameters().getEncoded()));
        var info = new EncryptedPrivateKeyInfo(
                how, cipher.doFinal(SERVER.keys().getPrivate().getEncoded()));
        Path key = file(Issued.block("ENCRYPTED PRIVATE KEY", info.getEncoded()));
        Path chain = file(SERVER.pem() + MIDDLE.pem());

        assertThat(connect(serve(chain, key, file("hunter22")) + trustingRoot()).encrypted())
                .isTrue();
        assertTlsFails(() -> serve(chain, key, file("other")), "the password is wrong");
        assertTlsFails(() -> serve(chain, key, null), "needs a password");
    }

    @Test
    void filesThatCannotServeAreRefusedAtTheStart() throws Exception {
        Path certificate = file(SERVER.pem());
        assertTlsFails(() -> serve(certificate, file(ROOT.pkcs8()), null), "does not match", certificate.toString());
        assertTlsFails(() -> serve(certificate, null, null), "no PRIVATE KEY");
        assertTlsFails(() -> serve(file(SERVER.pkcs8()), null, null), "no CERTIFICATE");
        assertTlsFails(() -> serve(folder.resolve("missing"), null, null), "no such file");
        assertTlsFails(() -> serve(file(""), null, null), "empty");
        assertTlsFails(() -> serve(file("text"), null, null), "neither PEM nor");
        assertTlsFails(() -> serve(wholeFile(MIDDLE.issue("CN=a", "localhost", "EC", -2)), null, null), "expired at");
        assertTlsFails(
                () -> serve(wholeFile(MIDDLE.issue("CN=a", "localhost", "EC", 2)), null, null), "not valid until");
    }

    @Test
    void renewalIsServedOnceItIsWholeAndDisturbsNoLink() throws Exception {
        Path certificate = wholeFile(SERVER);
        String address = serve(certificate, null, null) + "?pin=";
        String before = address + Certificates.pin(SERVER.certificate());
        Issued renewed = MIDDLE.issue("CN=server", "localhost");
        String text = renewed.pkcs8() + renewed.pem() + MIDDLE.pem();
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger(Renewing.class.getName());
        log.setFilter(line -> logged.add(new SimpleFormatter().formatMessage(line)));
        try (var connector = new Connector(LannerUrl.parse(before));
                Client open = connector.connect()) {
            Files.writeString(certificate, text.substring(0, text.length() - 100));
            await().until(() -> logged.stream()
                    .anyMatch(line -> line.contains("ends in the middle") && line.contains("stay in use")));
            assertThat(connect(before).encrypted()).isTrue();

            Files.writeString(certificate, text);
            await().until(() -> logged.stream().anyMatch(line -> line.contains("renewed")));
            assertThat(connect(address + Certificates.pin(renewed.certificate()))
                            .encrypted())
                    .isTrue();
            assertTlsFails(() -> connect(before), "pin");
            assertThat(open.admin().machine()).isNotNull();
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void ownCertificateIsPrivateAndKeepsItsPinAcrossARestart() throws Exception {
        String[] pins = new String[2];
        for (int i = 0; i < pins.length; i++) {
            try (var connector = new Connector(LannerUrl.parse("lanner:embedded:" + folder))) {
                String url = connector.listen(Endpoint.loopback(0).withTls());
                assertThat(connect(url).encrypted()).isTrue();
                pins[i] = url.split("pin=", -1)[1];
            }
        }
        assertThat(pins[1]).hasSize(64).isEqualTo(pins[0]);
        assertThat(folder.resolve("audit.log")).doesNotExist();
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(Files.getPosixFilePermissions(folder.resolve("tls.pem")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    /** Both refusals come before any bind, and the address, which is reserved for documentation, is not this machine's. */
    @Test
    void offLoopbackNeedsAUserAndHasTlsUnasked() throws Exception {
        Endpoint outside = Endpoint.on("203.0.113.7", 0);
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getByName(outside.host())) == null);
        try (var stored = QueueManager.open(folder)) {
            assertThatThrownBy(() -> stored.listen(outside))
                    .hasMessageContainingAll(
                            "lanner user add NAME --admin --password-stdin --url ", "lanner:embedded:" + folder);
            try (var connector = new Connector(LannerUrl.parse(stored.listen(Endpoint.loopback(0))));
                    Client client = connector.connect()) {
                client.security().addUser("ann", PasswordHash.of("ann's password", 1), true);
            }
            Files.writeString(folder.resolve("tls.pem"), "");
            assertTlsFails(() -> stored.listen(outside), "tls.pem", "empty");
        }
        assertThat(folder.resolve("audit.log")).content().contains("'ann'").doesNotContain("ann's password");
    }
}
