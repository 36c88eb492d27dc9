package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.SHARING_VIOLATION;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.QueueAccessMode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharingTest extends RulesFixture {
    private enum Opening {
        RECEIVE(QueueAccessMode.RECEIVE, false),
        RECEIVE_ALONE(QueueAccessMode.RECEIVE, true),
        PEEK(QueueAccessMode.PEEK, false),
        PEEK_WITHOUT_RECEIVERS(QueueAccessMode.PEEK, true),
        SEND(QueueAccessMode.SEND, false);

        private final QueueAccessMode mode;
        private final boolean denies;

        Opening(QueueAccessMode mode, boolean denies) {
            this.mode = mode;
            this.denies = denies;
        }
    }

    @Test
    void aSecondOpeningFailsAsMsmqsTableSaysUntilTheFirstCloses() {
        Map<Opening, List<Opening>> conflicts = Map.of(
                Opening.RECEIVE, List.of(Opening.RECEIVE_ALONE, Opening.PEEK_WITHOUT_RECEIVERS),
                Opening.RECEIVE_ALONE, List.of(Opening.RECEIVE, Opening.RECEIVE_ALONE, Opening.PEEK_WITHOUT_RECEIVERS),
                Opening.PEEK_WITHOUT_RECEIVERS, List.of(Opening.RECEIVE, Opening.RECEIVE_ALONE));
        fill(orders, numbers(30));

        for (Opening first : Opening.values()) {
            for (Opening second : Opening.values()) {
                MessageQueue held = open(first);
                if (conflicts.getOrDefault(first, List.of()).contains(second)) {
                    assertFails(() -> open(second), SHARING_VIOLATION, "orders");
                    held.close();
                }
                open(second).close();
                held.close();
            }
        }
    }

    @Test
    void aPurgeIsAReceiveToAnExclusiveReader() {
        fill(orders, "a", "b");
        MessageQueue exclusive = open(Opening.RECEIVE_ALONE);

        assertFails(orders::purge, SHARING_VIOLATION);
        assertFails(elsewhere("orders")::purge, SHARING_VIOLATION);
        assertThat(exclusive.purge()).isOne();
    }

    /** A queue opens at its first use. */
    private MessageQueue open(Opening opening) {
        MessageQueue queue = queues.open("orders", opening.mode);
        queue.setDenySharedReceive(opening.denies);
        switch (opening.mode) {
            case SEND -> queue.send("a");
            case PEEK -> queue.peek(ZERO);
            default -> queue.receive(ZERO);
        }
        return queue;
    }
}
