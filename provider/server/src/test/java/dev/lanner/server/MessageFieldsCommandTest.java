package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessageFieldsCommandTest extends CommandFixture {
    @Test
    void fieldsAreShownAndBringReceiptsAndACopy() throws IOException {
        ok("queue", "create", "receipts");
        String id = send("orders tea --label Order --app-specific -7 --journal --reply-to receipts --property a=b"
                + " --acknowledge positive-arrival,full-receive --admin-queue receipts");
        assertThat(json("receive", "orders"))
                .containsEntry("label", "Order")
                .containsEntry("appSpecific", -7)
                .containsEntry("journal", true)
                .containsEntry("replyTo", "receipts")
                .containsEntry("acknowledge", 15)
                .containsEntry("adminQueue", "receipts")
                .containsEntry("properties", Map.of("a", "b"))
                .doesNotContainKeys("class", "transactionId");

        assertThat(json("receive", "receipts", "--correlation-id", id)).containsEntry("class", 0x0002);
        ok("receive", "receipts");
        assertThat(err.toString(UTF_8)).contains("RECEIVED", id);
        assertThat(ok("peek", "system$;journal", "--id", id)).isEqualTo("tea\n");
    }

    @Test
    void senderChoosesWhereADeadLetterGoes() throws IOException {
        ok("queue", "create", "lost");
        send("orders custom --dead-letter-queue lost");
        send("orders declined --no-dead-letter");
        send("orders asked --dead-letter");
        assertThat(json("peek", "orders", "--selector", "JMS_Lanner_DeadLetter = FALSE"))
                .containsEntry("body", "declined")
                .containsEntry("deadLetter", false);

        ok("queue", "purge", "orders");
        assertThat(json("receive", "lost")).containsEntry("body", "custom").containsEntry("reason", "QUEUE_PURGED");
        assertThat(ok("receive", "system$;deadletter")).isEqualTo("asked\n");
    }

    @Test
    void sendToATransactionalQueueIsATransactionOfItsOwn() throws IOException {
        ok("queue", "create", "payments", "--kind", "transactional");
        Instant before = Instant.now().minusSeconds(1);
        send("payments a");
        send("payments b");
        Map<String, Object> first = json("receive", "payments");
        assertThat(first).containsEntry("firstInTransaction", true).containsEntry("lastInTransaction", true);
        assertThat(Instant.parse((String) first.get("arrived"))).isAfter(before);
        assertThat(json("receive", "payments").get("transactionId"))
                .isNotNull()
                .isNotEqualTo(first.get("transactionId"));
    }

    @Test
    void messageIsPickedByIdInEitherSpellingOrByLookupId() throws IOException {
        send("orders first");
        String id = send("orders second");
        String msmqId = id.substring("ID:".length()).toUpperCase(Locale.ROOT);
        send("orders reply --correlation-id " + msmqId);

        assertThat(ok("peek", "orders", "--id", msmqId)).isEqualTo("second\n");
        assertThat(ok("receive", "orders", "--correlation-id", id)).isEqualTo("reply\n");
        String lookupId = (String) json("peek", "orders", "--id", id).get("lookupId");
        assertThat(ok("receive", "orders", "--lookup-id", lookupId)).isEqualTo("second\n");
        assertThat(run(out, "peek", "orders", "--lookup-id", lookupId)).isEqualTo(1);
        assertThat(ok("peek", "orders", "-n", "9")).isEqualTo("first\n");
    }

    @Test
    void correlationIdStaysText() {
        String awkward = "it's' OR 'a' = 'a";
        send("orders other");
        ok("send", "orders", "wanted", "--correlation-id", awkward);
        assertThat(ok("peek", "orders", "-n", "9", "--correlation-id", awkward)).isEqualTo("wanted\n");
    }

    private String send(String arguments) {
        return ok(("send " + arguments).split(" ")).strip();
    }
}
