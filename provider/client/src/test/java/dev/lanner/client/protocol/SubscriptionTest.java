package dev.lanner.client.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.Arrival;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Drives the state machine by hand, with a clock of its own, and looks at what it would send. */
class SubscriptionTest {
    private static final UUID MANAGER = new UUID(1, 1);
    private static final QueueName ORDERS = QueueName.parse("orders");
    private static final long FAST_NANOS = 1_000;
    private static final long SLOW_NANOS = 20_000_000;

    private long now;
    private final Alarms alarms = new Alarms(() -> now, () -> {});
    private final ConnectionState connection =
            new ConnectionState(new UUID(2, 2), Login.NONE, false, queue -> "", alarms);
    private final List<Request> requests = new ArrayList<>();
    private SessionState session;
    private Subscription consumer;
    private long delivered;

    @Test
    void fastConsumerReachesAFullWindowAndKeepsItAcrossCommits() {
        open(AcknowledgeMode.TRANSACTED);
        consumer.ask(ConsumerOperation.Need.WAITING);
        assertThat(sent(ConsumerOperation.Demand.class)).singleElement().returns(0, ConsumerOperation.Demand::credit);
        consume(400, true, FAST_NANOS);
        assertThat(lastCredit()).isEqualTo(Pace.WINDOW_MAX);

        for (int batch = 0; batch < 50; batch++) {
            consume(100, true, FAST_NANOS);
            now += 300_000;
        }
        assertThat(lastCredit()).isEqualTo(Pace.WINDOW_MAX);
    }

    @Test
    void fastConsumerReadsAheadAcrossXaBranches() {
        open(AcknowledgeMode.AUTOMATIC);
        for (int i = 0; i < 500; i++) {
            BranchId branch = BranchId.parse("1:%04x:01".formatted(i));
            session.step(new BranchOperation.StepBranch(BranchStep.START, branch, 60), true);
            session.enter(branch);
            consume(1, true, FAST_NANOS);
            assertThat(i < 10 || consumer.isFlowing())
                    .as("the next message comes unasked")
                    .isTrue();
            session.step(new BranchOperation.StepBranch(BranchStep.END, branch, 0), true);
            session.enlistment().leave(branch, false);
            session.step(new BranchOperation.StepBranch(BranchStep.PREPARE, branch, 0), false);
            session.step(new BranchOperation.StepBranch(BranchStep.COMMIT, branch, 0), false);
            now += 300_000;
        }
        assertThat(sent(ConsumerOperation.Return.class)).isEmpty();
    }

    @Test
    void slowConsumerReadsNothingAheadAndClaimsNothing() {
        open(AcknowledgeMode.AUTOMATIC);
        consume(20, false, SLOW_NANOS);
        assertThat(sent(ConsumerOperation.Demand.class)).allMatch(demand -> demand.credit() == 0);
        assertThat(sent(ConsumerOperation.Claim.class)).isEmpty();
        assertThat(sent(ConsumerOperation.Acknowledge.class)).hasSize(20);
    }

    @Test
    void consumerThatSlowsDownGivesUpItsCredit() {
        open(AcknowledgeMode.AUTOMATIC);
        consume(1_000, true, FAST_NANOS);
        consume(4, true, SLOW_NANOS);
        assertThat(lastCredit()).isZero();
    }

    @Test
    void rollbackDisownsWhatWasSentUnderCreditThatHasBeenCut() {
        open(AcknowledgeMode.TRANSACTED);
        consume(1_000, true, FAST_NANOS);
        consume(4, true, SLOW_NANOS);
        assertThat(lastCredit()).isZero();

        session.rollback();
        deliver(true); // It left before the queue manager heard of the cut.
        assertThat(consumer.take(now))
                .as("a message that would overtake those rolled back")
                .isNull();
    }

    @Test
    void eachPersistentMessageIsAcknowledgedBeforeTheNext() {
        open(AcknowledgeMode.AUTOMATIC);
        for (int count = 1; count <= 600; count++) {
            consume(1, true, FAST_NANOS);
            assertThat(sent(ConsumerOperation.Acknowledge.class)).hasSize(count);
        }
    }

    @Test
    void expressMessagesAreClaimedBeforeTheyAreSeenAndAcknowledgedInRuns() {
        open(AcknowledgeMode.AUTOMATIC);
        for (int count = 1; count <= 2_000; count++) {
            consume(1, false, FAST_NANOS);
            long claimed = sent(ConsumerOperation.Claim.class).stream()
                    .mapToLong(ConsumerOperation.Claim::through)
                    .reduce(0, (a, b) -> b);
            assertThat(Math.max(claimed, lastAcknowledged())).isGreaterThanOrEqualTo(count);
        }
        assertThat(sent(ConsumerOperation.Acknowledge.class)).hasSizeLessThan(30);

        now += SLOW_NANOS;
        alarms.ringDue();
        assertThat(lastAcknowledged()).isEqualTo(2_000);
        assertThat(sent(ConsumerOperation.Claim.class)).last().returns(2_000L, ConsumerOperation.Claim::through);
    }

    @Test
    void replayHoldsWhatNoSyncHasCovered() {
        open(AcknowledgeMode.AUTOMATIC);
        consume(2, true, FAST_NANOS);
        session.sync();
        collect();
        long sync = ((Request.Command) requests.get(requests.size() - 1)).number();
        consume(1, true, FAST_NANOS);
        connection.receive(new Response.Done(1, sync, 0), now);

        assertThat(replayAfterReconnectTo(MANAGER)).containsExactly(new MessageRef(1, 3));
        assertThat(replayAfterReconnectTo(new UUID(3, 3))).isEmpty();
    }

    @Test
    void waitingThreadGetsOneMessageBeforeARecallIsAnswered() {
        open(AcknowledgeMode.AUTOMATIC);
        consumer.setAwaited(true);
        deliver(true);
        deliver(true);
        connection.receive(new Response.Recall(1, 1, 0), now);
        assertThat(sent(ConsumerOperation.Return.class)).isEmpty();

        assertThat(consumer.take(now)).isNotNull();
        consumer.setAwaited(false);
        assertThat(sent(ConsumerOperation.Return.class)).containsExactly(new ConsumerOperation.Return(1, 1));
        deliver(true); // From the epoch before.
        assertThat(consumer.take(now)).isNull();
    }

    @Test
    void readAheadThatNobodyTakesGoesBack() {
        open(AcknowledgeMode.AUTOMATIC);
        consume(10, true, FAST_NANOS);
        deliver(true);
        for (int i = 0; i < 2; i++) {
            assertThat(sent(ConsumerOperation.Return.class)).isEmpty();
            now += 500_000_000;
            alarms.ringDue();
        }
        assertThat(sent(ConsumerOperation.Return.class)).containsExactly(new ConsumerOperation.Return(1, 10));
    }

    private void open(AcknowledgeMode mode) {
        welcome(MANAGER);
        connection.setStarted(true);
        session = connection.openSession(mode);
        consumer = session.subscribe(ORDERS, "", Access.SHARED, null);
    }

    private void welcome(UUID manager) {
        connection.receive(new Response.Welcome(manager, Stamp.NONE, 1, 1_000, true, false, List.of()), now);
    }

    private List<MessageRef> replayAfterReconnectTo(UUID manager) {
        connection.linkLost();
        welcome(manager);
        return ((Request.Replay) connection.outbox().drain().get(0)).acknowledged();
    }

    private void consume(int count, boolean persistent, long workNanos) {
        for (int i = 0; i < count; i++) {
            consumer.wantsMore(now);
            deliver(persistent);
            Lease lease = consumer.take(now);
            assertThat(consumer.handOver(lease, now)).isTrue();
            consumer.finish(lease);
            now += workNanos;
        }
    }

    private void deliver(boolean persistent) {
        byte[] head = new Envelope(
                        new MessageId(MANAGER, ++delivered), ORDERS, persistent, 4, 0, 0, 0, null, null, null, Map.of())
                .encode(BodyType.NONE, null)
                .joined();
        var message = new QueuedMessage(
                new MessageRef(1, delivered),
                1,
                Reason.NONE,
                0,
                0,
                false,
                new Arrival(0, 0, 0, 0, false, false, Stamp.NONE),
                0,
                1,
                head);
        connection.receive(new Response.Delivery(1, 1, 0, delivered, false, message), now);
    }

    private int lastCredit() {
        return sent(ConsumerOperation.Demand.class).stream()
                .mapToInt(ConsumerOperation.Demand::credit)
                .reduce(0, (a, b) -> b);
    }

    private long lastAcknowledged() {
        return sent(ConsumerOperation.Acknowledge.class).stream()
                .mapToLong(ConsumerOperation.Acknowledge::through)
                .max()
                .orElse(0);
    }

    private void collect() {
        requests.addAll(connection.outbox().drain());
    }

    private <T extends Operation> List<T> sent(Class<T> type) {
        collect();
        return requests.stream()
                .map(request -> ((Request.Command) request).operation())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
