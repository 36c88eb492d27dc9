package dev.lanner.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicCommandTest extends CommandFixture {
    @BeforeEach
    void createTopic() {
        assertThat(ok("topic", "create", "Prices", "--quota", "1MB")).isEqualTo("Created topic 'topic:prices'.\n");
    }

    @Test
    void aStalledSubscriptionComesFirstAndCanBeDeleted() throws IOException {
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            context.setClientID("shop");
            context.createSharedConsumer(context.createTopic("prices"), "picky", "region = 'north'");
            context.createDurableConsumer(context.createTopic("prices"), "Audit")
                    .close();
            ok("send", "topic:prices", "tea");
            ok("send", "topic:prices", "rice");

            assertThat(ok("topic", "list")).containsPattern("topic:prices +2 +2 +0\n");
            assertThat(ok("topic", "subscriptions").lines().skip(1))
                    .satisfiesExactly(
                            line -> assertThat(line)
                                    .matches(
                                            "subscription:shop/audit +topic:prices +durable +2 +\\d+ +\\d+m?s +0 +0 +No consumer is attached."),
                            line -> assertThat(line)
                                    .matches("subscription:shop/picky +topic:prices +shared +0 +0 +0 +1"));
            assertThat(ok("topic", "subscriptions", "prices", "--json"))
                    .contains(
                            "\"subscriptionName\":\"Audit\",\"clientId\":\"shop\"",
                            "\"selector\":\"region = 'north'\"");
            assertThat(ok("peek", "subscription:shop/audit")).isEqualTo("tea\n");
            assertThat(json("topic", "unsubscribe", "shop/audit")).containsEntry("removed", 2);
            assertThat(ok("topic", "show", "prices")).contains("shop/picky").doesNotContain("shop/audit");
        }
    }

    @Test
    void memberQueuesGetCopiesAndOutliveTheTopic() throws IOException {
        ok("topic", "add-queue", "prices", "orders");
        ok("topic", "set", "prices", "--label", "Today's");
        assertThat(json("topic", "show", "topic:prices"))
                .containsEntry("queues", List.of("orders"))
                .containsEntry("label", "Today's")
                .containsEntry("quotaBytes", 1 << 20)
                .doesNotContainKey("messages");
        ok("send", "topic:prices", "tea");
        ok("topic", "remove-queue", "prices", "orders");
        ok("send", "topic:prices", "rice");
        ok("topic", "delete", "prices");
        assertThat(ok("topic", "list", "--json")).isEqualTo("[]\n");
        assertThat(ok("peek", "orders", "--count", "9")).isEqualTo("tea\n");
    }

    @Test
    void aQueueIsNeverTakenForATopicOrASubscription() {
        assertThat(failure("topic", "delete", "orders")).contains("Topic 'topic:orders' does not exist");
        assertThat(failure("topic", "unsubscribe", "orders")).contains("'subscription:orders' does not exist");
        assertThat(failure("send", "prices", "tea")).contains("Did you mean 'topic:prices'?");
        assertThat(failure("receive", "topic:prices")).contains("is a topic");
        assertThat(failure("topic", "set", "prices")).contains("at least one setting");
        assertThat(ok("topic", "--help")).contains("Creates a topic.");
    }
}
