package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.wire.PasswordHash;
import jakarta.jms.Message;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The jars hold only a part of Bouncy Castle, some of them renamed, so only they can show that it is enough. */
class PackagedTlsIT extends TlsFixture {
    @Test
    void serverMakesACertificateTakesAClientsAndKeepsItsLimit() throws Exception {
        String authority = file(ROOT.pem()).toString();
        try (var server = new ServerProcess(folder, "--client-ca", authority, "--max-connections", "2")) {
            String url = server.url() + "&certificate=" + wholeFile(MIDDLE.issue("CN=ann", "ann"));
            try (var connector = new Connector(LannerUrl.parse(url));
                    Client first = connector.connect()) {
                first.security().addUser("ann", PasswordHash.of("a password", 1), true);
                try (Client second = connector.connect()) {
                    assertThat(second.stamp().user()).isEqualTo("ann");
                    assertThatThrownBy(connector::connect).hasMessageContainingAll("2", "connections");
                }
            }
        }
    }

    @Test
    void adaptersJarServesTlsAndCallsAPeer() throws Exception {
        Path source = Files.writeString(folder.resolve("Serves.java"), """
                import dev.lanner.client.*;

                public class Serves {
                    public static void main(String[] args) {
                        var hq = dev.lanner.jms.LannerConnectionFactory.inMemory();
                        String url = hq.listen(dev.lanner.core.wire.Endpoint.loopback(0).withTls());
                        System.out.println(new Connector(LannerUrl.parse(url)).connect().stamp().encrypted());

                        hq.join(Peering.as("hq"));
                        var office = hq.createContext();
                        var orders = office.createConsumer(office.createQueue("orders"));
                        orders.receiveNoWait();
                        var shop = dev.lanner.jms.LannerConnectionFactory.inMemory();
                        shop.join(Peering.as("shop").peer("hq", url));
                        var till = shop.createContext();
                        till.createProducer().send(till.createQueue("orders@hq"), "forwarded");
                        System.out.println(orders.receiveBody(String.class, 20_000));
                        System.exit(0);
                    }
                }
                """);
        String jar =
                Jar.ROOT.resolve("resource-adapter/target/lanner-adapter.jar").toString();
        Path jms = Path.of(Message.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        assertThat(Jar.run(Jar.java("-cp", jar + File.pathSeparator + jms, source.toString()))
                        .output()
                        .lines())
                .containsExactly("true", "forwarded");
    }
}
