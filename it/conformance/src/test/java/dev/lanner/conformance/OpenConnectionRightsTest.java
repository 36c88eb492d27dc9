package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of an open connection's work when its user loses a right or the login, or its link. */
class OpenConnectionRightsTest extends BehindProxy {
    private static final String PASSWORD = "password";

    private SecurityAdmin security;

    enum Loss {
        RIGHT(ErrorCode.ACCESS_DENIED),
        USER(ErrorCode.LOGIN_REFUSED);

        final ErrorCode code;

        Loss(ErrorCode code) {
            this.code = code;
        }
    }

    @BeforeEach
    void logInAsRootAndRemotelyAsAnn() {
        create("replies");
        Connector connector = closeLater(new Connector(LannerUrl.parse(url)));
        try (Client first = connector.connect()) {
            Stream.of("root", "ann")
                    .forEach(user -> first.security().addUser(user, PasswordHash.of(PASSWORD, 1), false));
        }
        Client root = closeLater(connector.connect(new Login("root", PASSWORD)));
        admin = root.admin();
        security = root.security();
        security.changeRights(How.ALLOW, "ann", Set.of(Right.SEND, Right.RECEIVE), "*");
        factory.setUserName("root");
        factory.setPassword(PASSWORD);
        remote.setUserName("ann");
        remote.setPassword(PASSWORD);
    }

    @Test
    void aChangedPasswordIsLoggedAsARefusalAndNotAsAnOutage() throws Exception {
        List<String> log = logAboutProxy();
        closeLater(remote.createConnection());
        security.setPassword("ann", PasswordHash.of("another password", 1));

        await().until(() -> !log.isEmpty());
        assertThat(log)
                .singleElement()
                .asString()
                .contains("no longer takes the login")
                .doesNotContain("Reconnecting");
    }

    @ParameterizedTest
    @EnumSource
    void aBlockedReceiveFailsAndGetsNothing(Loss loss) throws Exception {
        MessageConsumer consumer = session(remote, Session.AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        var receive = start(consumer::receive).blocked();
        inflict(loss);
        send("late");
        assertFailure(receive.failure(), JMSSecurityException.class, loss.code);
        assertThat(drain()).containsExactly("late");
    }

    @ParameterizedTest
    @EnumSource
    void aListenerHearsNoMoreAndItsConnectionIsTold(Loss loss) throws Exception {
        List<String> heard = new CopyOnWriteArrayList<>();
        var told = new CompletableFuture<JMSException>();
        Connection connection = closeLater(remote.createConnection());
        connection.setExceptionListener(failure -> {
            if (failure instanceof JMSSecurityException) {
                told.complete(failure);
            }
        });
        connection
                .createSession()
                .createConsumer(ORDERS)
                .setMessageListener(listener(message -> heard.add(text(message))));
        connection.start();
        send("a");
        await().until(() -> status().messages() == 0);

        inflict(loss);
        send("b");
        assertFailure(told.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS), JMSSecurityException.class, loss.code);
        assertThat(heard).containsExactly("a");
        assertThat(drain()).containsExactly("b");
    }

    @ParameterizedTest
    @EnumSource
    void whatWasReadAheadGoesBackInOrder(Loss loss) throws Exception {
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 100));
        Connection connection = closeLater(remote.createConnection());
        var told = new CompletableFuture<JMSException>();
        connection.setExceptionListener(told::complete);
        connection.start();
        MessageConsumer consumer = connection.createSession().createConsumer(ORDERS);
        List<String> taken = next(consumer, 10);
        await().until(() -> status().messages() == 90 && status().held() > 0);

        inflict(loss);
        await().until(() -> status().held() == 0);
        // A lost right is known to the client by now, since it gave the messages back. A lost link may not be.
        await().until(() -> loss == Loss.RIGHT || told.isDone());
        assertFails(() -> consumer.receive(PATIENCE_MILLIS), JMSSecurityException.class, loss.code);
        taken.addAll(next(session(Session.AUTO_ACKNOWLEDGE).createConsumer(ORDERS), 90));
        assertThat(taken).isEqualTo(numbers(0, 100));
    }

    @ParameterizedTest
    @EnumSource
    void aBusyReceiverLosesAndDoublesNothing(Loss loss) throws Exception {
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 500));
        Session session = session(remote, Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        MessageProducer producer = session.createProducer(Xa.REPLIES);
        var mover = begin(() -> {
            while (true) {
                producer.send(next(consumer));
                session.commit();
            }
        });
        await().until(() -> status().messages() < 495);

        inflict(loss);
        assertThat(mover.failure()).isInstanceOf(JMSException.class);
        session.close();
        await().until(() -> status().held() == 0);
        assertThat(drainBoth()).containsExactlyInAnyOrderElementsOf(numbers(0, 500));
    }

    @ParameterizedTest
    @EnumSource
    void anOpenTransactionRollsBackWhole(Loss loss) throws Exception {
        send("request");
        Session session = session(remote, Session.SESSION_TRANSACTED);
        session.createProducer(Xa.REPLIES).send(next(session.createConsumer(ORDERS)));

        inflict(loss);
        // A client that may not log in again cannot learn what became of a commit that it has sent.
        assertThat(((JMSException) begin(session::commit).failure()).getErrorCode())
                .isIn(
                        loss == Loss.RIGHT
                                ? List.of("ACCESS_DENIED")
                                : List.of("LOGIN_REFUSED", "ROLLED_BACK", "OUTCOME_UNKNOWN"));
        assertThat(counted(next(session(Session.AUTO_ACKNOWLEDGE).createConsumer(ORDERS))))
                .isEqualTo("request#2");
        assertThat(drain(Xa.REPLIES)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aPreparedBranchCanStillCommit(Loss loss) throws Exception {
        send("request");
        Xa anns = xa(remote);
        anns.answerAndPrepare(Xa.xid("one"));

        inflict(loss);
        (loss == Loss.RIGHT ? anns : xa(factory)).resource().commit(Xa.xid("one"), false);
        assertThat(drain()).isEmpty();
        assertThat(drain(Xa.REPLIES)).hasSize(1);
    }

    @Test
    void aConnectionLogsInAgainAfterALostLinkAndARestart() throws Exception {
        Session session = session(remote, Session.CLIENT_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        MessageConsumer consumer = session.createConsumer(Xa.REPLIES);
        producer.send(session.createTextMessage("a"));
        proxy.cut();
        producer.send(session.createTextMessage("b"));
        restart();
        producer.send(session.createTextMessage("c"));

        send(Xa.REPLIES, DeliveryMode.PERSISTENT, List.of("reply"));
        assertThat(next(consumer).getStringProperty("JMSXUserID")).isEqualTo("root");
        assertThat(rest(session(Session.AUTO_ACKNOWLEDGE).createConsumer(ORDERS, "JMSXUserID = 'ann'")))
                .containsExactly("a", "b", "c");
    }

    @Test
    void aRightThatWasLostWhileTheLinkWasDownStaysLost() throws Exception {
        Session session = session(remote, Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(ORDERS);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        proxy.downAndNoticed();
        inflict(Loss.RIGHT);
        send("kept");
        proxy.up();

        assertFails(() -> consumer.receive(PATIENCE_MILLIS), JMSSecurityException.class, ErrorCode.ACCESS_DENIED);
        assertFails(
                () -> producer.send(session.createTextMessage("x")),
                JMSSecurityException.class,
                ErrorCode.ACCESS_DENIED);
        assertThat(drain()).containsExactly("kept");
    }

    private void inflict(Loss loss) {
        if (loss == Loss.RIGHT) {
            security.resetRights("*");
        } else {
            security.removeUser("ann");
        }
    }
}
