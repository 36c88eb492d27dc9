package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TlsLinkTest extends TlsFixture {
    @Test
    void messagesOfEverySizeCrossWhole() {
        String url = manager.listen(Endpoint.loopback(0).withTls()) + "&createQueues=true";
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            var queue = context.createQueue("q");
            var consumer = context.createConsumer(queue);
            var random = new Random(1);
            for (int size = 1; size < 4_000_000; size += size / 2 + 1) {
                byte[] body = new byte[size];
                random.nextBytes(body);
                context.createProducer().send(queue, body);
                assertThat(consumer.receiveBody(byte[].class, 30_000)).isEqualTo(body);
            }
        }
    }

    @Test
    void serverThatIsNotTheOneMeantIsRefusedWithTheCause() throws Exception {
        String url = serve(wholeFile(SERVER), null, null);
        String own = Certificates.pin(SERVER.certificate());
        String other = Certificates.pin(ROOT.certificate());
        String stranger = "?trust=" + file(Issued.root("Root").pem());

        assertTlsFails(() -> connect(url), "unknown issuer 'CN=Root'", "trust=FILE");
        assertTlsFails(() -> connect(url + stranger), "'CN=server'");
        assertTlsFails(() -> connect(url + stranger + "&pin=" + own), "'CN=server'");
        assertTlsFails(() -> connect(url + "?pin=" + other), "does not match the URL's pin");
        assertTlsFails(() -> connect(url + trustingRoot() + "&pin=" + other), "does not match the URL's pin");
        assertThat(connect(url + "?pin=" + other + "," + own).encrypted()).isTrue();

        String elsewhere = serve(wholeFile(MIDDLE.issue("CN=localhost", "hq.example")), null, null);
        assertThat(elsewhere).startsWith("lanners://hq.example:");
        assertTlsFails(
                () -> connect(elsewhere.replace("hq.example", "localhost") + trustingRoot()),
                "not for the host 'localhost', but for 'hq.example'");
    }

    @Test
    void sidesThatDisagreeOnTlsSaySo() {
        String secure = manager.listen(Endpoint.loopback(0).withTls());
        String plain = manager.listen(Endpoint.loopback(0));
        assertTlsFails(
                () -> connect(secure.replace("lanners", "lanner").split("\\?", -1)[0]), "needs TLS", "lanners://");
        assertTlsFails(() -> connect(plain.replace("lanner", "lanners")), "this port has no TLS");
        assertThat(connect(plain).encrypted()).isFalse();
    }

    @Test
    void clientCertificateLogsInAsItsCommonName() throws Exception {
        String url = serveWithUsers();
        Issued ann = MIDDLE.issue("O=Shop,CN=ann", "ann");
        Path p12 = ann.pkcs12(folder.resolve("ann.p12"), "hunter22", MIDDLE);

        assertThat(connect(url + "&certificate=" + wholeFile(ann)).user()).isEqualTo("ann");
        assertThat(connect(url + "&certificate=" + p12 + "&keyPasswordFile=" + file("hunter22"))
                        .user())
                .isEqualTo("ann");
        assertThatThrownBy(() -> connect(url)).hasMessageContaining("login was refused");
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect(new Login("bob", "bob's password"))) {
            assertThat(client.stamp().user()).isEqualTo("bob");
        }
    }

    @Test
    void clientCertificateThatTheAuthorityDoesNotVouchForIsRefused() throws Exception {
        String url = serveWithUsers() + "&certificate=";
        Issued ann = MIDDLE.issue("CN=ann", "ann");
        Issued foreign = Issued.root("Other").issue("CN=ann", "ann");
        Issued lookalike = Issued.root("Root").issue("CN=ann", "ann");
        Issued byAUser = ann.issue("CN=bob", "bob");

        assertTlsFails(() -> connect(url + wholeFile(foreign)), "unknown issuer 'CN=Other'", "--client-ca");
        assertTlsFails(() -> connect(url + wholeFile(lookalike)), "refused this client's certificate");
        assertTlsFails(
                () -> connect(url + file(byAUser.pem() + ann.pem() + MIDDLE.pem() + byAUser.pkcs8())),
                "refused this client's certificate");
        assertTlsFails(() -> connect(url + wholeFile(MIDDLE.issue("CN=ann,CN=bob", "ann"))), "one common name");
        assertTlsFails(() -> connect(url + wholeFile(MIDDLE.issue("O=CN\\=ann", "ann"))), "one common name");
        assertThatThrownBy(() -> connect(url + wholeFile(MIDDLE.issue("CN=eve", "eve"))))
                .hasMessageContaining("not a user");
    }

    @Test
    void laterConnectionsKeepTheirUserUntilTheFileIsRenewed() throws Exception {
        Path own = wholeFile(MIDDLE.issue("CN=ann", "ann"));
        try (var connector = new Connector(LannerUrl.parse(serveWithUsers() + "&certificate=" + own))) {
            for (String expected : new String[] {"ann", "ann", "bob"}) {
                if (expected.equals("bob")) {
                    Files.write(own, Files.readAllBytes(wholeFile(MIDDLE.issue("CN=bob", "bob"))));
                }
                try (Client client = connector.connect()) {
                    assertThat(client.stamp().user()).isEqualTo(expected);
                }
            }
        }
    }

    private String serveWithUsers() throws Exception {
        String url = manager.listen(Endpoint.loopback(0).withClientAuthority(file(ROOT.pem())));
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            client.security().addUser("bob", PasswordHash.of("bob's password", 1), true);
            client.security().addUser("ann", PasswordHash.NONE, false);
        }
        return url;
    }
}
