package dev.lanner.conformance;

import static dev.lanner.core.wire.SecurityChange.How.ALLOW;
import static dev.lanner.core.wire.SecurityChange.How.REVOKE;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.jndi.LannerInitialContextFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Logins and rights, as Jakarta Messaging shows them. */
class LoginTest extends OnEachTransport {
    private static final String SECRET = "open sesame";

    /** Few iterations, because every test logs in afresh. */
    private static final PasswordHash HASH = PasswordHash.of(SECRET, 1_000);

    private SecurityAdmin security;

    @BeforeEach
    void addUsers() {
        security = closeLater(closeLater(new Connector(LannerUrl.parse(url))).connect())
                .security();
        security.addUser("root", HASH, true);
        security.addUser("ann", HASH, false);
        security.changeRights(ALLOW, "ann", Set.of(Right.SEND), "orders");
        factory.setUserName("root");
        factory.setPassword(SECRET);
    }

    @Test
    void eachWayToConnectUsesItsOwnLoginOrElseTheFactorys() throws Exception {
        for (Connection connection : List.of(
                factory.createConnection("ann", SECRET),
                factory.createQueueConnection("ann", SECRET),
                factory.createTopicConnection("ann", SECRET),
                factory.createXATopicConnection("ann", SECRET),
                factory.createXAConnection("ann", SECRET),
                factory.createXAQueueConnection("ann", SECRET))) {
            Session session = closeLater(connection).createSession();
            session.createProducer(ORDERS).send(session.createTextMessage("ann"));
        }
        for (JMSContext context : List.of(
                factory.createContext("ann", SECRET),
                factory.createContext("ann", SECRET, DUPS_OK_ACKNOWLEDGE),
                factory.createXAContext("ann", SECRET))) {
            closeLater(context)
                    .createProducer()
                    .setProperty("JMSXUserID", "root")
                    .send(ORDERS, "ann");
        }
        send("root");

        MessageConsumer consumer = session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        for (int i = 0; i < 10; i++) {
            Message message = next(consumer);
            assertThat(message.getStringProperty("JMSXUserID")).isEqualTo(text(message));
        }
        assertThat(names(connection().getMetaData().getJMSXPropertyNames())).contains("JMSXUserID", "JMSXGroupID");
    }

    @Test
    void wrongLoginIsASecurityFailure() {
        assertFails(
                () -> factory.createConnection("ann", "wrong"), JMSSecurityException.class, ErrorCode.LOGIN_REFUSED);
        assertFails(
                () -> factory.createConnection("x".repeat(9_000), SECRET),
                JMSSecurityException.class,
                ErrorCode.LOGIN_REFUSED);
        assertThatThrownBy(() -> factory.createContext("root", null)).isInstanceOf(JMSSecurityRuntimeException.class);
    }

    @Test
    void missingRightIsASecurityFailure() throws Exception {
        Session session = closeLater(factory.createConnection("ann", SECRET)).createSession();
        assertFails(() -> session.createConsumer(ORDERS), JMSSecurityException.class, ErrorCode.ACCESS_DENIED);
        JMSContext context = closeLater(factory.createContext("ann", SECRET));
        assertThatThrownBy(() -> context.createBrowser(ORDERS)).isInstanceOf(JMSSecurityRuntimeException.class);
    }

    @Test
    void commitWithASendThatLostItsRightIsASecurityFailureAndRollsBack() throws Exception {
        Session session = closeLater(factory.createConnection("ann", SECRET)).createSession(SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(ORDERS);
        producer.send(session.createTextMessage("a"));
        session.commit();
        security.changeRights(REVOKE, "ann", Set.of(Right.SEND), "orders");
        producer.send(session.createTextMessage("b"));
        assertFails(session::commit, JMSSecurityException.class, ErrorCode.ACCESS_DENIED);
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void topicAndSubscriptionHaveRightsOfTheirOwn() throws Exception {
        Session root = session(factory(url + "?createQueues=true"), "root");
        Topic prices = root.createTopic("prices");
        root.createSharedDurableConsumer(prices, "audit").close();
        Session ann = session(factory, "ann");
        assertDenied(() -> ann.createProducer(prices));
        assertDenied(() -> ann.createConsumer(prices));
        security.changeRights(ALLOW, "ann", Set.of(Right.RECEIVE), "topic:prices");
        MessageConsumer own = ann.createConsumer(prices);
        assertDenied(() -> ann.createSharedDurableConsumer(prices, "audit"));
        security.changeRights(ALLOW, "ann", Set.of(Right.RECEIVE), "subscription:audit");
        assertDenied(() -> ann.createSharedDurableConsumer(prices, "audit", "a = 1"));
        assertDenied(() -> ann.unsubscribe("audit"));
        publish(prices, "a");
        assertThat(rest(ann.createSharedDurableConsumer(prices, "audit"))).containsExactly("a");
        assertThat(next(own).getStringProperty("JMSXUserID")).isEqualTo("root");

        var waiting = start(own::receive).blocked();
        security.changeRights(REVOKE, "ann", Set.of(Right.RECEIVE), "topic:prices");
        assertFailure(waiting.failure(), JMSSecurityException.class, ErrorCode.ACCESS_DENIED);
    }

    @Test
    void recoveryUsesTheFactorysLogin() throws Exception {
        Xa xa = closeLater(Xa.on(factory.createXAConnection("ann", SECRET)));
        Xid xid = Xa.xid("ann's");
        xa.resource().start(xid, TMNOFLAGS);
        xa.send(ORDERS, "a");
        xa.resource().end(xid, TMSUCCESS);
        xa.resource().prepare(xid);
        security.addUser("bob", HASH, false);
        factory.setUserName("bob");
        assertThat(Xa.inDoubt(factory.recoveryResource())).isEmpty();
        factory.setUserName("ann");
        assertThat(Xa.inDoubt(factory.recoveryResource())).hasSize(1);
    }

    @Test
    @SuppressWarnings("BanJNDI") // The context is our own, and reaches nothing.
    void jndiGivesItsFactoriesTheStandardPrincipalAndCredentials() throws Exception {
        var environment = new Properties();
        environment.put(Context.INITIAL_CONTEXT_FACTORY, LannerInitialContextFactory.class.getName());
        environment.put(Context.PROVIDER_URL, url);
        environment.put(Context.SECURITY_PRINCIPAL, "ann");
        environment.put(Context.SECURITY_CREDENTIALS, SECRET.toCharArray());
        Context names = new InitialContext(environment);
        var found = closeLater((LannerConnectionFactory) names.lookup("ConnectionFactory"));
        Queue orders = (Queue) names.lookup("dynamicQueues/orders");
        names.close();
        closeLater(found.createContext()).createProducer().send(orders, "a");
        assertThat(next(session(AUTO_ACKNOWLEDGE).createConsumer(ORDERS)).getStringProperty("JMSXUserID"))
                .isEqualTo("ann");
    }

    private Session session(ConnectionFactory from, String user) throws JMSException {
        Connection connection = closeLater(from.createConnection(user, SECRET));
        connection.start();
        return connection.createSession();
    }

    private static void assertDenied(Step step) {
        assertFails(step, JMSSecurityException.class, ErrorCode.ACCESS_DENIED);
    }

    private static List<Object> names(Enumeration<?> names) {
        return List.copyOf(Collections.list(names));
    }
}
