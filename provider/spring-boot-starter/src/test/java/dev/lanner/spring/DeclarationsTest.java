package dev.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.manager.QueueManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeclarationsTest {
    private static final String SHOP = "lanner.declarations=classpath:shop.toml";

    @Test
    void fileOnTheClassPathIsAppliedAtTheStart() {
        String url = "lanner:memory:" + UUID.randomUUID();

        Applications.at(url)
                .withPropertyValues(SHOP)
                .run(application -> assertThat(kindOfOrders(url)).isEqualTo(Kind.TRANSACTIONAL));
    }

    @Test
    void serverThatIsAwayGetsThemWhenItComes() throws Exception {
        int port = Applications.freePort();
        String url = "lanner://localhost:" + port;

        Applications.at(url).withPropertyValues(SHOP).run(application -> {
            assertThat(application).hasNotFailed();
            try (var server = QueueManager.inMemory()) {
                server.listen(port);
                await().ignoreExceptions().until(() -> kindOfOrders(url) == Kind.TRANSACTIONAL);
            }
        });
    }

    @Test
    void mistakeOrMissingFileStopsTheStart(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("my queues.toml"), "[[queue]]\nnmae = 'orders'");

        Applications.inMemory()
                .withPropertyValues("lanner.declarations=" + file)
                .run(application -> assertThat(application).getFailure().hasMessageContainingAll("line 2", "'name'?"));
        Applications.inMemory()
                .withPropertyValues("lanner.declarations=shop.toml")
                .run(application -> assertThat(application).getFailure().hasMessageContaining("classpath:NAME"));
    }

    private static Kind kindOfOrders(String url) {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            return client.admin()
                    .describe(QueueName.parse("orders"))
                    .properties()
                    .kind();
        }
    }
}
