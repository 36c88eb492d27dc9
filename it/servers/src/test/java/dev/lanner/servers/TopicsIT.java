package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.topics.Ledger;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class TopicsIT {
    @Test
    void eachBeanHearsEachMessageOnceAndTheDurableOneAlsoWhatCameWhileItWasAway() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "heard");
        WebArchive war = Wars.of("topics").addPackage(Ledger.class.getPackage());

        try (var deployed = Wars.deploy(server, war)) {
            List<String> texts = List.of("1", "2", "3", "4", "5");
            texts.forEach(text -> queueManager.publish("prices", text));

            assertThat(heard()).containsExactlyInAnyOrderElementsOf(byAll(texts));
        }
        assertThat(queueManager.subscriptions("prices"))
                .extracting(each -> each.membership().name())
                .containsExactly("topics/topics/" + Ledger.class.getName());
        queueManager.publish("prices", "away");

        try (var deployed = Wars.deploy(server, war)) {
            queueManager.publish("prices", "back");

            assertThat(heard())
                    .containsExactlyInAnyOrder(
                            "ledger prices away", "ledger prices back", "screen prices back", "ticker prices back");
        }
    }

    private static List<String> byAll(List<String> texts) {
        return Stream.of("ledger", "screen", "ticker")
                .flatMap(bean -> texts.stream().map(text -> bean + " prices " + text))
                .toList();
    }

    private static List<String> heard() {
        await().atMost(Duration.ofSeconds(30))
                .until(() -> queueManager.subscriptions("prices").stream()
                        .allMatch(each -> each.queue().messages() == 0));
        return queueManager.drain("heard");
    }
}
