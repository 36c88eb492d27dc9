package dev.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jms.core.JmsTemplate;

class PeersTest {
    @Test
    void theEmbeddedQueueManagerLogsInAtItsPeerAndForwards() {
        try (var hq = LannerConnectionFactory.inMemory();
                var connector = new Connector(LannerUrl.parse(hq.getUrl()));
                Client owner = connector.connect();
                JMSContext office = hq.createContext()) {
            hq.join(Peering.as("hq"));
            owner.admin().create(QueueName.parse("orders"), QueueSettings.DEFAULT);
            owner.security().addUser("shop1", PasswordHash.of("a password", 1), true);
            Applications.inMemory()
                    .withPropertyValues(
                            "lanner.name=shop1",
                            "lanner.peers.bank.via=hq",
                            "lanner.peers.hq.url=" + hq.listen(Endpoint.loopback(0)),
                            "lanner.peers.hq.password=a password",
                            "lanner.directory=hq")
                    .run(application -> {
                        application.getBean(JmsTemplate.class).convertAndSend("orders@hq", "Two teas");
                        assertThat(office.createConsumer(office.createQueue("orders"))
                                        .receiveBody(String.class, 20_000))
                                .isEqualTo("Two teas");
                        assertThat(application
                                        .getBean(LannerSettings.class)
                                        .peers()
                                        .toString())
                                .doesNotContain("a password");
                    });
        }
    }

    @ParameterizedTest
    @CsvSource({
        "lanner.peers.hq.via=bank, lanner.directory=hq, need lanner.name",
        "lanner.name=shop1, lanner.peers.hq.password=secret, needs either url or via"
    })
    void anIncompleteSettingStopsTheStart(String one, String other, String words) {
        Applications.inMemory()
                .withPropertyValues(one, other)
                .run(application ->
                        assertThat(application).getFailure().rootCause().hasMessageContaining(words));
    }
}
