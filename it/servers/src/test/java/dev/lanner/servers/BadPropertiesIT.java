package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.servers.app.NeedsFactory;
import java.io.IOException;
import java.nio.file.Path;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(ArquillianExtension.class)
class BadPropertiesIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acknowledgeMode         | Client            | Auto-acknowledge or Dups-ok-acknowledge
            destinationType         | javax.jms.Queue   | jakarta.jms.Queue
            maxSessions             | many              | from 1 to 1000
            messageSelector         | colour IN red     | selector
            destinationLookup       | jms/absent        | jms/absent
            connectionFactoryLookup | jms/absent        | jms/absent
            url                     | tcp://localhost   | HOST[:PORT]
            """)
    void wrongActivationPropertyFailsTheDeployment(String name, String value, String help) throws Exception {
        assertRefused(Wars.echo("wrong", "destination=configured", name + "=" + value), "property " + name, help);
    }

    @Test
    void missingQueueFailsTheDeploymentAndIsNotCreated() throws Exception {
        assertRefused(Wars.echo("wrong", "destination=absent"), "property destination", "lanner queue create");

        assertThat(queueManager.queues()).doesNotContain("absent");
    }

    @Test
    void wrongFactoryPropertyFailsTheDeployment() throws Exception {
        assertRefused(Wars.of("wrong", NeedsFactory.class), "property Url", "true or false");
    }

    private static void assertRefused(WebArchive war, String... explanation) throws IOException {
        Path file = Wars.export(war);
        assertThatThrownBy(() -> server.deploy(file))
                .isInstanceOf(AppServer.DeploymentFailure.class)
                .hasMessageContainingAll(explanation);
    }
}
