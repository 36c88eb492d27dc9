package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code JMSXGroupID}. A message's group is the first letter of its text. */
class GroupTest extends OnEachTransport {
    @Test
    void groupIsWithOneSessionUntilItSettlesAndOthersPassIt() throws Exception {
        sendGrouped(ORDERS, List.of("a1", "a2", "b1"));
        Session first = session(SESSION_TRANSACTED);
        MessageConsumer holder = first.createConsumer(ORDERS);
        MessageConsumer other = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        assertThat(text(next(holder))).isEqualTo("a1");
        assertThat(rest(other)).containsExactly("b1");
        first.commit();
        assertThat(rest(other)).containsExactly("a2");
    }

    @Test
    void oneTransactionCanTakeAWholeGroupAndARollbackKeepsItsOrder() throws Exception {
        sendGrouped(ORDERS, List.of("a1", "a2", "a3"));
        Session session = session(SESSION_TRANSACTED);
        assertThat(next(session.createConsumer(ORDERS), 2)).containsExactly("a1", "a2");
        session.rollback();
        assertThat(drain()).containsExactly("a1", "a2", "a3");
    }

    @Test
    void groupWaitsBehindItsMessageThatWaitsForARetry() throws Exception {
        admin.create(QueueName.parse("slow"), new QueueSettings(0, 0, 200, 200, false));
        Queue slow = queue("slow");
        sendGrouped(slow, List.of("a1", "a2", "b1"));
        Session session = session(SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(slow);
        next(consumer);
        session.rollback();
        assertThat(next(consumer, 3))
                .containsExactlyInAnyOrder("a1", "a2", "b1")
                .containsSubsequence("a1", "a2");
    }

    @Test
    void preparedBranchHoldsItsGroup() throws Exception {
        sendGrouped(ORDERS, List.of("a1", "a2"));
        Xa xa = xa(factory);
        create("replies");
        xa.answerAndPrepare(Xa.xid("group"));
        assertThat(drain()).isEmpty();
        xa.resource().rollback(Xa.xid("group"));
        assertThat(drain()).containsExactly("a1", "a2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void competingListenersKeepEachGroupInOrderThroughRollbacks(boolean subscription) throws Exception {
        Topic prices = createTopic("prices");
        Set<Character> busy = ConcurrentHashMap.newKeySet();
        List<String> overlaps = new CopyOnWriteArrayList<>();
        List<String> done = new CopyOnWriteArrayList<>();
        for (int worker = 0; worker < 4; worker++) {
            Session session = session(SESSION_TRANSACTED);
            MessageConsumer consumer =
                    subscription ? session.createSharedConsumer(prices, "work") : session.createConsumer(ORDERS);
            consumer.setMessageListener(listener(message -> {
                String text = text(message);
                if (!busy.add(text.charAt(0))) {
                    overlaps.add(text);
                }
                status(); // A round trip, in which an overlap would show.
                boolean fails = text.endsWith("7") && !message.getJMSRedelivered();
                if (!fails) {
                    done.add(text);
                }
                busy.remove(text.charAt(0));
                Step ending = fails ? session::rollback : session::commit;
                ending.run();
            }));
        }
        List<String> groups = List.of("a", "b", "c", "d", "e");
        List<String> texts = numbers(0, 60).stream()
                .flatMap(n -> groups.stream().map(group -> group + n))
                .toList();
        sendGrouped(subscription ? prices : ORDERS, texts);

        await().until(() -> done.size() >= texts.size());
        assertThat(overlaps).isEmpty();
        for (String group : groups) {
            assertThat(done.stream().filter(text -> text.startsWith(group)).map(text -> text.substring(1)))
                    .isEqualTo(numbers(0, 60));
        }
    }

    private void sendGrouped(Destination to, List<String> texts) {
        try (JMSContext context = factory.createContext(SESSION_TRANSACTED)) {
            texts.forEach(text -> context.createProducer()
                    .setProperty("JMSXGroupID", text.substring(0, 1))
                    .send(to, text));
            context.commit();
        }
    }
}
