package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.Queues;
import dev.lanner.servers.app.Rows;
import dev.lanner.servers.app.Slow;
import java.io.IOException;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class TimeoutIT {
    @Test
    void beanThatOutlivesItsTransactionCommitsNothingAndGetsItsMessageAgain() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "slow", "slow-replies");
        WebArchive war = Wars.withTestLibraries("slow", Slow.class, Queues.class, Rows.class)
                .addAsWebInfResource(new StringAsset("""
                        <glassfish-ejb-jar><enterprise-beans><ejb>
                          <ejb-name>Slow</ejb-name><cmt-timeout-in-seconds>2</cmt-timeout-in-seconds>
                        </ejb></enterprise-beans></glassfish-ejb-jar>"""), "glassfish-ejb-jar.xml");

        try (var deployed = Wars.deploy(server, war)) {
            setWildFlyTimeoutSeconds(2);
            queueManager.send("slow", "overdue", "slow-replies");

            assertThat(queueManager.receive("slow-replies")).isEqualTo("redelivered true, rows 0");
            assertThat(queueManager.status("slow-replies").messages()).isZero();
        } finally {
            setWildFlyTimeoutSeconds(300);
        }
    }

    /** For the whole server, because WildFly does not apply a bean's own timeout to a delivery. */
    private static void setWildFlyTimeoutSeconds(int seconds) throws IOException {
        if (server instanceof WildFly wildFly) {
            wildFly.setTransactionTimeoutSeconds(seconds);
        }
    }
}
