package dev.lanner.servers;

import static dev.lanner.servers.app.Queues.drain;
import static dev.lanner.servers.app.Queues.receive;
import static dev.lanner.servers.app.Queues.send;
import static dev.lanner.servers.app.inbound.Replier.REPLIES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.Queues;
import dev.lanner.servers.app.Rows;
import dev.lanner.servers.app.inbound.Crowd;
import dev.lanner.servers.app.inbound.Replier;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs inside the server. */
@ExtendWith(ArquillianExtension.class)
class InboundIT {
    private static final int RETRY_DELAY_MILLIS = 200;

    @Inject
    JMSContext jms;

    @Inject
    Rows rows;

    @Deployment
    static WebArchive application() {
        var fourAttempts = new QueueSettings(4, 1, RETRY_DELAY_MILLIS, 60_000, false);
        SharedServer.queueManager.create(fourAttempts, REPLIES, "managed", "own", "lazy", "crowd", "grouped");
        return Wars.withTestLibraries("inbound", Queues.class, Rows.class).addPackage(Replier.class.getPackage());
    }

    @Test
    void messageRowAndReplyCommitTogether() throws Exception {
        send("managed", "plain");

        assertThat(replies(1)).containsExactly("plain #1");
        awaitOneRow("plain");
    }

    @Test
    void failedDeliveryLeavesNoRowOrReplyAndComesAgain() throws Exception {
        for (String text : List.of("throws once", "rolls back once")) {
            send("managed", text);

            assertThat(replies(1)).containsExactly(text + " #2");
            awaitOneRow(text);
        }
    }

    @Test
    void messageThatKeepsFailingBacksOffAndIsPoisoned() throws Exception {
        long startNanos = System.nanoTime();
        send("managed", "throws always");

        Message poisoned = receive("managed;poison");
        assertThat(poisoned.getBody(String.class)).isEqualTo("throws always");
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos))
                .as("one delay, and then twice that")
                .isGreaterThanOrEqualTo(Duration.ofMillis(3 * RETRY_DELAY_MILLIS));
        assertThat(drain(REPLIES)).isEmpty();
        assertThat(rows.take("throws always")).isZero();
    }

    @Test
    void selectorLeavesOtherMessagesAlone() throws Exception {
        jms.createProducer().setProperty("skip", true).send(jms.createQueue("managed"), "skipped");
        send("managed", "selected");

        assertThat(replies(1)).containsExactly("selected #1");
        assertThat(drain("managed")).containsExactly("skipped");
    }

    @Test
    void withoutAContainerTransactionOnlyANormalReturnAcknowledges() throws Exception {
        for (String queue : List.of("own", "lazy")) {
            String text = queue + " throws once";
            send(queue, text);

            assertThat(replies(2)).containsExactly(text + " #1", text + " #2");
            await().pollInSameThread()
                    .until(() -> !jms.createBrowser(jms.createQueue(queue))
                            .getEnumeration()
                            .hasMoreElements());
        }
    }

    @Test
    void deliversAsManyAtOnceAsMaxSessionsAllows() throws Exception {
        for (int i = 0; i < 12; i++) {
            send("crowd", "member " + i);
        }
        await().until(() -> Crowd.MOST_INSIDE.get() >= 3);
        Crowd.GATE.release(12);

        assertThat(replies(12)).doesNotHaveDuplicates().allMatch(reply -> reply.matches("member \\d+ #1"));
        assertThat(Crowd.MOST_INSIDE).hasValue(3);
    }

    @Test
    void concurrentBeansKeepEachGroupInOrder() throws Exception {
        List<String> groups = List.of("a", "b", "c");
        List<String> steps = List.of("0", "1 throws once", "2", "3", "4 rolls back once", "5", "6", "7");
        for (String step : steps) {
            for (String group : groups) {
                jms.createProducer().setProperty("JMSXGroupID", group).send(jms.createQueue("grouped"), group + step);
            }
        }

        List<String> replies = replies(groups.size() * steps.size());
        for (String group : groups) {
            assertThat(replies.stream()
                            .filter(reply -> reply.startsWith(group))
                            .map(reply -> reply.replaceAll("^.| #.*", "")))
                    .containsExactlyElementsOf(steps);
        }
    }

    /** Waits for that many, and adds any more that are there. */
    private static List<String> replies(int count) throws JMSException {
        List<String> replies = new ArrayList<>();
        while (replies.size() < count) {
            Message reply = receive(REPLIES);
            assertThat(reply).as("the reply after %s", replies).isNotNull();
            replies.add(reply.getBody(String.class));
        }
        replies.addAll(drain(REPLIES));
        return replies;
    }

    /** The database may commit a moment after the queue manager. */
    private void awaitOneRow(String text) {
        assertThat(await().pollInSameThread().until(() -> rows.take(text), count -> count > 0))
                .isOne();
    }
}
