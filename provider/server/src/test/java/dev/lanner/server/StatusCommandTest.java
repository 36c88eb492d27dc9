package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Received;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusCommandTest extends CommandFixture {
    @Test
    void aQueueIsStuckOnlyOnceItsOldestMessageIsLate() throws IOException {
        assertThat(ok("status")).contains("No queue has messages waiting.").endsWith("Nothing needs attention.\n");
        ok("send", "orders", "a");
        assertThat(ok("status")).containsPattern("orders +1 .* No consumer is attached.");
        assertThat(json("status")).containsEntry("ok", true);

        assertThat(run(out, "status", "--stuck-after", "0")).isOne();
        assertThat(out.toString(UTF_8))
                .containsPattern("orders +yes +1 ")
                .endsWith("'orders': No consumer is attached.\n");
    }

    @Test
    void poisonDeadLettersPausesAndFullQuotasNeedAttention() {
        ok("send", "orders", "dead", "--dead-letter");
        ok("delete", "orders", "--all");
        ok("send", "orders", "poison");
        ok("move", "orders", "orders;poison", "--all");
        ok("send", "orders", "paused");
        ok("queue", "pause", "orders");
        ok("machine", "--quota", "100B");

        assertThat(run(out, "status")).isOne();
        assertThat(out.toString(UTF_8))
                .contains(
                        "'orders;poison': Poison",
                        "'system$;deadletter': Dead letters",
                        "'orders': The queue is paused",
                        "machine's quota");
    }

    @Test
    void journalsAreShownLargestFirstAndNeedNoAttention() {
        ok("queue", "set", "orders", "--journal");
        ok("send", "orders", "a", "--journal");
        ok("send", "orders", "b");
        ok("receive", "orders");
        ok("receive", "orders");

        assertThat(ok("status"))
                .containsPattern("orders;journal +2 +\\d+\nsystem\\$;journal +1 +\\d+")
                .endsWith("Nothing needs attention.\n");
    }

    @Test
    void whoHoldsAMessageIsShown() throws IOException {
        addUsers();
        ok("send", "orders", "a");
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect(new Login("root", PASSWORD))) {
            client.start();
            Received received = requireNonNull(client.openSession(AcknowledgeMode.TRANSACTED)
                    .subscribe(QueueName.parse("orders"), "")
                    .receive());
            received.finish();
            String holder =
                    "root at \\S+ +1 .* " + received.message().queued().ref().lookupId();

            assertThat(ok("status")).containsPattern("orders +" + holder);
            assertThat(ok("queue", "show", "orders")).containsPattern(holder).contains("1 in and 0 out", "Oldest");
            assertThat((List<?>) json("queue", "show", "orders").get("consumerList"))
                    .hasSize(1);

            logIn("ann");
            assertThat(ok("status")).doesNotContain("orders").contains("of what this user may see");
        }
    }

    @Test
    void aPeerThatRefusesTheLinkIsShownWithItsError() {
        try (QueueManager stranger = QueueManager.inMemory()) {
            ok("peer", "add", "hq", "lanner://localhost:" + stranger.listen(0).getPort());
            ok("send", "orders@hq", "a");

            await().pollInSameThread().untilAsserted(() -> {
                assertThat(run(out, "status")).isOne();
                assertThat(out.toString(UTF_8))
                        .contains("outgoing:hq/orders")
                        .containsPattern("hq +waiting +1 +lanner:\\S+ +in \\d+m?s +\\w");
            });
        }
    }
}
