package dev.lanner.conformance;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionConsumerTest extends OnEachTransport {
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final BlockingQueue<JMSException> failures = new LinkedBlockingQueue<>();
    private XAConnection connection;

    /** What a server does on the thread of a server session. It includes the call of {@code run}. */
    private interface Turn {
        void take(Session session) throws Exception;
    }

    /** An application server's pool, which runs each start on a new thread. */
    private static final class Pool implements ServerSessionPool {
        final BlockingQueue<ServerSession> idle = new LinkedBlockingQueue<>();

        Pool add(Session session, Handler handler, Turn turn) throws JMSException {
            session.setMessageListener(listener(handler));
            idle.add(new ServerSession() {
                @Override
                public Session getSession() {
                    return session;
                }

                @Override
                public void start() {
                    begin(() -> {
                        turn.take(session);
                        idle.add(this);
                    });
                }
            });
            return this;
        }

        @Override
        public ServerSession getServerSession() throws JMSException {
            try {
                return idle.take();
            } catch (InterruptedException closing) {
                throw new JMSException("Interrupted.");
            }
        }
    }

    @BeforeEach
    void connect() throws JMSException {
        connection = closeLater(factory.createXAConnection());
        connection.setClientID("server");
        connection.setExceptionListener(failures::add);
        connection.start();
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue", "topic", "shared", "durable", "shared durable"})
    void serverSessionsWorkSideBySideAndGetEachSelectedMessageOnce(String kind) throws Exception {
        Topic prices = createTopic("prices");
        var together = new CountDownLatch(3);
        Pool pool = pool(3, message -> {
            together.countDown();
            pass(together);
            seen.add(text(message));
        });
        String selector = "JMSDeliveryMode = 'PERSISTENT'";
        ConnectionConsumer consumer = switch (kind) {
            case "queue" -> connection.createConnectionConsumer(ORDERS, selector, pool, 5);
            case "topic" -> connection.createConnectionConsumer(prices, selector, pool, 5);
            case "shared" -> connection.createSharedConnectionConsumer(prices, "a", selector, pool, 5);
            case "durable" -> connection.createDurableConnectionConsumer(prices, "a", selector, pool, 5);
            default -> connection.createSharedDurableConnectionConsumer(prices, "a", selector, pool, 5);
        };
        Destination to = kind.equals("queue") ? ORDERS : prices;
        send(to, NON_PERSISTENT, List.of("unselected"));
        send(to, PERSISTENT, numbers(0, 50));

        await().until(() -> seen.size() >= 50);
        assertThat(consumer.getServerSessionPool()).isSameAs(pool);
        if (kind.equals("durable")) {
            assertIllegalState(() -> connection.createSession().createDurableConsumer(prices, "a", selector, false));
        }
        consumer.close();
        assertThat(seen).containsExactlyInAnyOrderElementsOf(numbers(0, 50));
        assertThat(failures).isEmpty();
        assertIllegalState(consumer::getServerSessionPool);
        if (kind.endsWith("durable")) {
            connection.createSession().unsubscribe("a");
        }
    }

    @Test
    void oneServerSessionGetsOneMessageEachRunInOrder() throws Exception {
        send(ORDERS, PERSISTENT, numbers(0, 100));
        Pool pool = new Pool().add(connection.createSession(), message -> seen.add(text(message)), session -> {
            session.run();
            seen.add("ran");
        });
        connection.createConnectionConsumer(ORDERS, null, pool, 10);
        await().until(() -> seen.size() >= 200);
        assertThat(seen)
                .isEqualTo(numbers(0, 100).stream()
                        .flatMap(number -> Stream.of(number, "ran"))
                        .toList());
    }

    @Test
    void listenersExceptionRedeliversUnderAutomaticAcknowledgement() throws Exception {
        send("a", "b");
        connection.createConnectionConsumer(
                ORDERS,
                null,
                pool(1, message -> {
                    see(message);
                    assertThat(seen).hasSizeGreaterThan(1);
                }),
                1);
        await().until(() -> status().messages() == 0);
        assertThat(seen).containsExactly("a#1", "a#2", "b#1");
    }

    @Test
    void clientAcknowledgementIsTheServerSessions() throws Exception {
        send("a");
        Session session = connection.createSession(CLIENT_ACKNOWLEDGE);
        Handler secondTime = message -> {
            see(message);
            Step ending = message.getJMSRedelivered() ? message::acknowledge : session::recover;
            ending.run();
        };
        connection.createConnectionConsumer(ORDERS, null, new Pool().add(session, secondTime, Session::run), 1);
        await().until(() -> status().messages() == 0);
        assertThat(seen).containsExactly("a#1", "a#2");
    }

    @Test
    void messageSharesTheOutcomeOfATransactedServerSession() throws Exception {
        Session session = connection.createSession(SESSION_TRANSACTED);
        answerTwice(
                session,
                ran -> {
                    ran.run();
                    Step ending = seen.size() == 1 ? ran::rollback : ran::commit;
                    ending.run();
                },
                () -> {});
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void messageSharesTheOutcomeOfTheServerSessionsBranch(boolean startsInTheListener) throws Exception {
        XASession session = connection.createXASession();
        XAResource resource = session.getXAResource();
        var branches = new AtomicInteger();
        Step start = () -> resource.start(Xa.xid("turn " + branches.incrementAndGet()), TMNOFLAGS);
        answerTwice(
                session,
                ran -> {
                    if (!startsInTheListener) {
                        start.run();
                    }
                    ran.run();
                    Xid xid = Xa.xid("turn " + branches.get());
                    if (seen.size() == 1) {
                        resource.end(xid, XAResource.TMFAIL);
                        resource.rollback(xid);
                    } else {
                        resource.end(xid, TMSUCCESS);
                        resource.prepare(xid);
                        resource.commit(xid, false);
                    }
                },
                startsInTheListener ? start : () -> {});
    }

    @Test
    void serverSessionMayRunOnTheThreadThatStartsIt() throws Exception {
        Session session = connection.createSession();
        var consumer = new CompletableFuture<ConnectionConsumer>();
        session.setMessageListener(listener(message -> {
            consumer.get().close();
            see(message);
        }));
        consumer.complete(connection.createConnectionConsumer(ORDERS, null, () -> inline(session), 5));
        send("a", "b");
        await().until(() -> status().messages() == 1);
        assertThat(seen).containsExactly("a#1");
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void nothingIsHeldForAPoolThatIsEmptyOrASessionThatNeverRuns() throws Exception {
        Session session = connection.createSession();
        var started = new CountDownLatch(1);
        send("a");
        ConnectionConsumer starved = connection.createConnectionConsumer(ORDERS, null, new Pool(), 1);
        ConnectionConsumer stalled = connection.createConnectionConsumer(
                ORDERS,
                null,
                new Pool().add(session, this::see, idle -> {
                    started.countDown();
                    throw new IllegalStateException("The server has lost this session.");
                }),
                1);
        pass(started);
        assertThat(counted(next(session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS))))
                .isEqualTo("a#1");
        starved.close();
        stalled.close();
        send("b");
        session.run();
        assertThat(drain()).containsExactly("b");
        assertThat(failures).isEmpty();
    }

    @Test
    void stopWaitsForAServerSessionsListenerWhichCannotStopOrCloseItsConnection() throws Exception {
        var entered = new CountDownLatch(1);
        var release = new CountDownLatch(1);
        connection.createConnectionConsumer(
                ORDERS,
                null,
                pool(1, message -> {
                    assertIllegalState(connection::stop);
                    assertIllegalState(connection::close);
                    entered.countDown();
                    pass(release);
                    see(message);
                }),
                5);
        send("a", "b");
        pass(entered);
        var stopping = begin(connection::stop).blocked();
        release.countDown();
        stopping.get();
        assertThat(seen).containsExactly("a#1");
        connection.start();
        await().until(() -> seen.equals(List.of("a#1", "b#1")));
    }

    @Test
    void sessionOfAnotherConnectionIsRefusedAndTheMessageStays() throws Exception {
        Pool pool = new Pool().add(session(AUTO_ACKNOWLEDGE), this::see, Session::run);
        connection.createConnectionConsumer(ORDERS, null, pool, 1);
        send("a");
        await().until(() -> !failures.isEmpty() && !pool.idle.isEmpty());
        assertThat(failures.peek()).hasMessageContaining("own connection");
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void badArgumentsAndADeletedQueueAreReported() throws Exception {
        Pool pool = pool(1, this::see);
        assertFails(
                () -> connection.createConnectionConsumer(ORDERS, null, null, 1),
                JMSException.class,
                ErrorCode.INVALID_ARGUMENT);
        assertFails(
                () -> connection.createConnectionConsumer(ORDERS, null, pool, 0),
                JMSException.class,
                ErrorCode.INVALID_ARGUMENT);
        assertFails(
                () -> connection.createConnectionConsumer(queue("missing"), null, pool, 1),
                InvalidDestinationException.class,
                ErrorCode.QUEUE_NOT_FOUND);
        connection.createConnectionConsumer(ORDERS, null, pool, 1);
        admin.delete(QueueName.parse("orders"));
        await().until(() -> !failures.isEmpty());
        assertFailure(failures.peek(), InvalidDestinationException.class, ErrorCode.QUEUE_DELETED);
    }

    /** The turn must roll back the first attempt and commit the second. */
    private void answerTwice(Session session, Turn turn, Step beforeAnswering) throws Exception {
        Queue replies = create("replies");
        send("a");
        Handler answer = message -> {
            beforeAnswering.run();
            see(message);
            session.createProducer(replies).send(session.createTextMessage("re " + counted(message)));
        };
        connection.createConnectionConsumer(ORDERS, null, new Pool().add(session, answer, turn), 1);
        assertThat(text(next(session(AUTO_ACKNOWLEDGE).createConsumer(replies))))
                .isEqualTo("re a#2");
        assertThat(status().messages()).isZero();
        assertThat(seen).containsExactly("a#1", "a#2");
    }

    private Pool pool(int size, Handler handler) throws JMSException {
        Pool pool = new Pool();
        for (int i = 0; i < size; i++) {
            pool.add(connection.createSession(), handler, Session::run);
        }
        return pool;
    }

    private void see(Message message) throws JMSException {
        seen.add(counted(message));
    }
}
