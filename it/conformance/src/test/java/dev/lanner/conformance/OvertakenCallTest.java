package dev.lanner.conformance;

import static dev.lanner.conformance.FaultyProxy.Flow.PASS;
import static dev.lanner.conformance.FaultyProxy.Flow.STALL;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.TransactionRolledBackException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another thread gets in between two steps of one call, where {@link RaceTableTest} does not hold it. */
class OvertakenCallTest extends BehindProxy {
    private static final Xid X = Xa.xid("x");

    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch gate = new CountDownLatch(1);

    @Test
    void commitDuringACloseDoesNotClaimTheWorkThatTheCloseRolledBack() throws Exception {
        MessageQueues queues = closeLater(new MessageQueues(proxy.url()));
        var transaction = new MessageQueueTransaction();
        transaction.begin();
        queues.open("orders").send("a", transaction);
        proxy.set(PASS, STALL);
        var close = begin(queues::close).blocked();

        var commit = start(() -> Outcomes.ofStep(transaction::commit));
        commit.awaitRest();
        proxy.set(PASS, PASS);
        close.get();
        assertThat(commit.get()).isEqualTo("CLOSED");
        assertThat(drain()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sendStaysOutOfWhatFollowsItsFailedBranch(boolean anotherBranch) throws Exception {
        Xa xa = xa(remote);
        MessageProducer producer = xa.session().createProducer(ORDERS);
        xa.resource().start(X, TMNOFLAGS);
        Message late = slowToRead(xa.session(), "late");
        var sending = begin(() -> producer.send(late));
        pass(entered);

        xa.resource().end(X, TMFAIL);
        xa.resource().rollback(X);
        Xid next = Xa.xid("next");
        xa.resource().start(next, TMNOFLAGS);
        if (!anotherBranch) {
            xa.resource().end(next, TMSUCCESS);
        }
        gate.countDown();

        assertFailure(sending.failure(), TransactionRolledBackException.class, ErrorCode.ROLLED_BACK);
        if (anotherBranch) {
            xa.resource().end(next, TMSUCCESS);
        }
        xa.resource().commit(next, true);
        assertThat(drain()).isEmpty();
    }

    @Test
    void coordinatorEndsAndCommitsABranchWhileTwoThreadsCloseItsSession() throws Exception {
        Xa xa = xa(remote);
        xa.resource().start(X, TMNOFLAGS);
        xa.send(ORDERS, "a");
        proxy.set(PASS, STALL);
        var closingSession = begin(xa.session()::close).blocked();
        var closingConnection = begin(xa::close).blocked();
        var ending = begin(() -> xa.resource().end(X, TMSUCCESS));
        ending.awaitRest();

        proxy.set(PASS, PASS);
        closingSession.get();
        closingConnection.get();
        ending.get();
        xa.resource().commit(X, true);
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void secondCloseOfAConnectionReturnsOnlyOnceItsSendsAreConfirmed() throws Exception {
        Connection connection = closeLater(remote.createConnection());
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(ORDERS);
        proxy.set(STALL, PASS);
        producer.send(session.createTextMessage("a"), NON_PERSISTENT, 4, 0);
        var first = begin(connection::close).blocked();

        var second = begin(connection::close).blocked();
        proxy.set(PASS, PASS);
        second.get();
        assertThat(drain()).containsExactly("a");
        first.get();
    }

    @Test
    void sendThatSlipsIntoACloseCompletesBeforeItAndNotOnItsOwnThread() throws Exception {
        Connection connection = closeLater(remote.createConnection());
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(ORDERS);
        Session other = connection.createSession();
        MessageProducer otherProducer = other.createProducer(ORDERS);
        var completions = new Completions();
        proxy.set(PASS, STALL);
        producer.send(session.createTextMessage("a"), completions);
        otherProducer.send(other.createTextMessage("b"), completions);
        var close = begin(connection::close).blocked();

        producer.send(session.createTextMessage("c"), completions);
        proxy.set(PASS, PASS);
        close.get();
        assertThat(completions.outcomes).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(completions.threads).doesNotContain(Thread.currentThread());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closeEndsAReceiveThatHasHalfOfALongMessage(boolean listens) throws Exception {
        send("x".repeat(1_000_000));
        MessageConsumer consumer =
                session(factory(proxy.url() + "?timeout=10m"), AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        proxy.stallResponsesAfter(400_000);
        if (listens) {
            consumer.setMessageListener(message -> entered.countDown());
        }
        var receive = start(() -> listens ? null : consumer.receive());
        proxy.awaitStalledResponses();

        begin(consumer::close).get();
        assertThat(receive.get()).isNull();
        assertThat(entered.getCount()).isOne();
        proxy.set(PASS, PASS);
        assertThat(next(session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS)).getJMSRedelivered())
                .isFalse();
    }

    @Test
    void listenerCannotBeSetUnderAWaitingReceive() throws Exception {
        MessageConsumer consumer = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        var receive = start(() -> consumer.receive()).blocked();
        assertIllegalState(() -> consumer.setMessageListener(message -> {}));
        send("a");
        assertThat(text(receive.get())).isEqualTo("a");
    }

    @Test
    void peekWaitsThroughAnOutageAsAReceiveDoesAndAnInterruptEndsIt() throws Exception {
        MessageQueue orders = closeLater(new MessageQueues(proxy.url())).open("orders");
        orders.tryReceive(Duration.ZERO);
        proxy.downAndNoticed();
        var interrupted = start(() -> Outcomes.of(() -> orders.peek())).blocked();
        interrupted.thread().interrupt();
        assertThat(interrupted.get()).isEqualTo("INTERRUPTED");

        var peek = start(() -> orders.peek()).blocked();
        proxy.up();
        send("a");
        assertThat(peek.get().getBody(String.class)).isEqualTo("a");
    }

    @Test
    void closeEndsAReceiveThatIsStillOpeningItsQueue() throws Exception {
        MessageQueue orders = closeLater(new MessageQueues(proxy.url())).open("orders");
        orders.send("a"); // Opens the connection.
        drain();
        proxy.set(PASS, STALL);
        var receive = start(() -> Outcomes.of(() -> orders.receive())).blocked();

        orders.close();
        proxy.set(PASS, PASS);
        assertThat(receive.get()).isEqualTo("OPERATION_CANCELED");
    }

    /** Another provider's message, whose body the send has to wait for at the gate. */
    private Message slowToRead(Session session, String text) throws Exception {
        TextMessage real = session.createTextMessage(text);
        return (Message) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TextMessage.class}, (self, method, arguments) -> {
                    if (method.getName().equals("getText")) {
                        entered.countDown();
                        pass(gate);
                    }
                    return method.invoke(real, arguments);
                });
    }
}
