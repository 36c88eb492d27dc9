package dev.lanner.narayana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.arjuna.objectstore.StoreManager;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import javax.transaction.xa.XAResource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JtaTest {
    private static final String URL = "lanner:memory:jta?createQueues=true";
    private static final LannerConnectionFactory LANNER = new LannerConnectionFactory(URL);

    private static final String SECURED_URL = "lanner:memory:jta-logins?createQueues=true";
    private static final LannerConnectionFactory SECURED = new LannerConnectionFactory(SECURED_URL);
    private static final String PASSWORD = "open sesame";

    private static Jta jta;
    private static TransactionManager transactions;
    private static ConnectionFactory queues;
    private static DataSource database;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        var h2 = new JdbcDataSource();
        h2.setURL("jdbc:h2:mem:jta;DB_CLOSE_DELAY=-1");
        jta = Jta.start("test", folder);
        transactions = jta.transactions();
        queues = jta.manage("queues", LANNER);
        database = jta.manage("rows", h2);
        jta.recover();
    }

    @AfterAll
    static void stop() throws IOException {
        jta.close();
        LANNER.close();
        SECURED.close();
    }

    @BeforeEach
    void createTable() throws SQLException {
        execute("CREATE TABLE orders (text VARCHAR)");
    }

    @AfterEach
    void nothingIsLeftOpen() throws Exception {
        transactions.setTransactionTimeout(0);
        execute("DROP TABLE orders");
        assertThat(query("SELECT SESSION_ID FROM INFORMATION_SCHEMA.SESSIONS"))
                .as("this one and recovery's")
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void contextsAndConnectionsShareOneOutcome(boolean commit) throws Exception {
        transactions.begin();
        for (String text : List.of("a", "b")) {
            send(text);
            execute("INSERT INTO orders VALUES ('" + text + "')");
        }
        assertThat(rows()).containsExactly("a", "b");
        assertThat(drain()).isEmpty();
        finish(commit);

        assertThat(drain()).isEqualTo(rows()).hasSize(commit ? 2 : 0);
    }

    @Test
    void oneConnectionServesTransactionAfterTransaction() throws Exception {
        try (jakarta.jms.Connection connection = queues.createConnection()) {
            for (String text : List.of("kept", "dropped", "kept too")) {
                transactions.begin();
                try (Session session = connection.createSession()) {
                    session.createProducer(session.createQueue("orders")).send(session.createTextMessage(text));
                }
                finish(text.startsWith("kept"));
            }
        }
        assertThat(drain()).containsExactly("kept", "kept too");
    }

    @Test
    void databaseConnectionFromBeforeTheTransactionRefusesToWorkInIt() throws Exception {
        try (Connection connection = database.getConnection();
                var statement = connection.createStatement()) {
            transactions.begin();
            assertThatThrownBy(() -> statement.execute("SELECT 1")).hasMessageContaining("after begin()");
            transactions.rollback();
            assertThat(statement.execute("SELECT 1")).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void contextFromBeforeTheTransactionRefusesToWorkInIt(boolean fromEarlierTransaction) throws Exception {
        send("waiting");
        if (fromEarlierTransaction) {
            transactions.begin();
        }
        try (JMSContext context = queues.createContext()) {
            if (fromEarlierTransaction) {
                transactions.commit();
            }
            transactions.begin();
            assertThatThrownBy(() -> context.createProducer().send(context.createQueue("orders"), "refused"))
                    .hasMessageContaining("after begin()");
            try (JMSConsumer consumer = context.createConsumer(context.createQueue("orders"))) {
                assertThatThrownBy(consumer::receiveNoWait).hasMessageContaining("after begin()");
            }
            transactions.rollback();
            context.createProducer().send(context.createQueue("orders"), "outside");
        }
        assertThat(drain()).containsExactly("waiting", "outside");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sessionFromBeforeTheTransactionRefusesToWorkInIt(boolean fromEarlierTransaction) throws Exception {
        send("waiting");
        try (jakarta.jms.Connection connection = queues.createConnection()) {
            connection.start();
            if (fromEarlierTransaction) {
                transactions.begin();
            }
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(session.createQueue("orders"));
            MessageConsumer consumer = session.createConsumer(session.createQueue("orders"));
            if (fromEarlierTransaction) {
                transactions.commit();
            }
            transactions.begin();
            assertThatThrownBy(() -> producer.send(session.createTextMessage("refused")))
                    .hasMessageContaining("after begin()");
            assertThatThrownBy(consumer::receiveNoWait).hasMessageContaining("after begin()");
            transactions.rollback();
            producer.send(session.createTextMessage("outside"));
        }
        assertThat(drain()).containsExactly("waiting", "outside");
    }

    @Test
    void innerTransactionIsIndependentOfASuspendedOne() throws Exception {
        transactions.begin();
        send("outer");
        execute("INSERT INTO orders VALUES ('outer')");
        Transaction outer = transactions.suspend();
        transactions.begin();
        send("inner");
        execute("INSERT INTO orders VALUES ('inner')");
        transactions.commit();
        transactions.resume(outer);
        transactions.rollback();

        assertThat(drain()).isEqualTo(rows()).containsExactly("inner");
    }

    @Test
    void outsideATransactionTheSessionModeApplies() {
        try (JMSContext context = queues.createContext(JMSContext.SESSION_TRANSACTED)) {
            context.createProducer().send(context.createQueue("orders"), "dropped");
            context.rollback();
        }
        send("kept");
        assertThat(drain()).containsExactly("kept");
    }

    /** A client id is free again only when its connection has closed. */
    @ParameterizedTest
    @ValueSource(strings = {"commits", "is doomed before the close", "is doomed before the open"})
    void contextLeavesNoConnectionOpenWhenItsTransaction(String course) throws Exception {
        String name = UUID.randomUUID().toString();
        var identified = new LannerConnectionFactory(URL + "&clientId=" + name);
        ConnectionFactory managed = jta.manage(name, identified);
        transactions.begin();
        if (course.endsWith("open")) {
            transactions.setRollbackOnly();
            assertThatThrownBy(managed::createContext).isInstanceOf(JMSRuntimeException.class);
        } else {
            try (JMSContext context = managed.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
                context.createProducer().send(context.createQueue("orders"), "a");
                if (course.endsWith("close")) {
                    transactions.setRollbackOnly();
                }
            }
        }
        finish(course.equals("commits"));

        identified.createConnection().close();
        assertThat(drain()).hasSize(course.equals("commits") ? 1 : 0);
    }

    @Test
    void workAfterATimeoutIsRefusedInsteadOfCommittingByItself() throws Exception {
        transactions.setTransactionTimeout(2);
        transactions.begin();
        try (JMSContext context = queues.createContext();
                Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO orders VALUES ('early')");
            context.createProducer().send(context.createQueue("orders"), "early");
            await().atMost(Duration.ofSeconds(30))
                    .pollInSameThread()
                    .until(() -> transactions.getStatus() == Status.STATUS_ROLLEDBACK);

            assertThatThrownBy(() -> statement.execute("INSERT INTO orders VALUES ('late')"))
                    .hasMessageContaining("timed out");
            assertThatThrownBy(() -> context.createProducer().send(context.createQueue("orders"), "late"))
                    .isInstanceOf(JMSRuntimeException.class);
            assertThatThrownBy(() -> execute("INSERT INTO orders VALUES ('late')"))
                    .isInstanceOf(SQLException.class);
        }
        assertThatThrownBy(transactions::commit).isInstanceOf(RollbackException.class);
        assertThat(drain()).isEqualTo(rows()).isEmpty();
    }

    @Test
    void anotherUserWorksOnlyIfRecoveryWouldSeeItsBranches() throws Exception {
        try (var connector = new Connector(LannerUrl.parse(SECURED_URL));
                Client owner = connector.connect()) {
            SecurityAdmin security = owner.security();
            for (String user : List.of("ann", "shop")) {
                security.addUser(user, PasswordHash.of(PASSWORD, 1), false); // The first is an administrator.
            }
            SECURED.setUserName("shop");
            SECURED.setPassword(PASSWORD);
            ConnectionFactory secured = jta.manage("secured", SECURED);
            assertThatThrownBy(() -> secured.createConnection("ann", PASSWORD))
                    .isInstanceOf(JMSSecurityException.class)
                    .hasMessageContaining("the right 'recover'");
            security.changeRights(SecurityChange.How.ALLOW, "shop", Set.of(Right.RECOVER), Grant.MACHINE);
            assertThatThrownBy(() -> secured.createContext("ann", "a guess"))
                    .isInstanceOf(JMSSecurityRuntimeException.class);

            transactions.begin();
            var inDoubt = new AtomicInteger();
            transactions.getTransaction().enlistResource(onCommit(() -> {
                security.setPassword("ann", PasswordHash.NONE);
                inDoubt.set(owner.admin().branches().size());
            }));
            try (JMSContext context = secured.createContext("ann", PASSWORD)) {
                context.createProducer().send(context.createQueue("orders"), "by ann");
            }
            transactions.commit();
            assertThat(inDoubt).as("when ann was shut out").hasValue(1);
            await().atMost(Duration.ofSeconds(60)).until(() -> {
                jta.recover();
                return owner.admin().branches().isEmpty();
            });

            try (var outside = new LannerConnectionFactory(SECURED_URL);
                    JMSContext context = outside.createContext()) {
                Message message =
                        context.createConsumer(context.createQueue("orders")).receiveNoWait();
                assertThat(message.getStringProperty("JMSXUserID")).isEqualTo("ann");
            }
        }
    }

    @Test
    void nameCannotServeTwoResources() {
        assertThatThrownBy(() -> jta.manage("rows", LANNER)).hasMessageContaining("'rows' is empty or taken");
    }

    @Test
    void secondStartIsRefused(@TempDir Path folder) {
        assertThatThrownBy(() -> Jta.start("again", folder)).hasMessageContaining("only once");
    }

    @Test
    void nodeNameStaysWithItsLogAndDiffersBetweenLogs(@TempDir Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        for (String log : List.of("one", "one", "two")) {
            try (LogFolder opened = LogFolder.open("nineteen-characters", folder.resolve(log))) {
                names.add(opened.nodeName());
            }
        }
        assertThat(names.get(0)).hasSize(28).isEqualTo(names.get(1)).isNotEqualTo(names.get(2));
        assertThatThrownBy(() -> LogFolder.open("twenty-characters-xx", folder)).hasMessageContaining("1 to 19");
    }

    @Test
    void aContextThatCannotJoinSaysWhatToDo() throws Exception {
        transactions.begin();
        transactions.setRollbackOnly();
        assertThatThrownBy(queues::createContext)
                .isInstanceOfSatisfying(
                        JMSRuntimeException.class,
                        refusal -> assertThat(refusal.getErrorCode()).isEqualTo("ROLLED_BACK"))
                .hasMessageContaining("Roll it back, and do it again");
        transactions.rollback();
    }

    @Test
    void decisionsAreKeptInTheStoreThatACrashCannotTear() {
        assertThat(StoreManager.getRecoveryStore()).isInstanceOf(DecisionStore.class);
    }

    /** A resource that acts between the decision and the commits of those that are enlisted after it. */
    private static XAResource onCommit(Runnable action) {
        InvocationHandler handler = (self, method, arguments) -> {
            if (method.getName().equals("commit")) {
                action.run();
            }
            return method.getReturnType() == int.class
                    ? (Object) 0
                    : method.getReturnType() == boolean.class ? false : null;
        };
        Object proxy =
                Proxy.newProxyInstance(JtaTest.class.getClassLoader(), new Class<?>[] {XAResource.class}, handler);
        return new NamedResource("bystander", (XAResource) proxy);
    }

    private static void finish(boolean commit) throws Exception {
        if (commit) {
            transactions.commit();
        } else {
            transactions.rollback();
        }
    }

    private static void send(String text) {
        try (JMSContext context = queues.createContext()) {
            context.createProducer().send(context.createQueue("orders"), text);
        }
    }

    private static List<String> drain() {
        try (JMSContext context = LANNER.createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
            List<String> texts = new ArrayList<>();
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
            return texts;
        }
    }

    private static void execute(String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<String> rows() throws SQLException {
        return query("SELECT text FROM orders");
    }

    private static List<String> query(String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
