package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.jms.ContainerConnection;
import dev.lanner.ra.outbound.LannerManagedConnectionFactory;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionInProgressException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.LazyEnlistableConnectionManager;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.SecurityException;
import jakarta.resource.spi.security.PasswordCredential;
import jakarta.transaction.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import javax.security.auth.Subject;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutboundTest extends InServer {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void workOfClosedHandlesFollowsTheTransaction(boolean commits) throws Exception {
        ConnectionFactory factory = factory(null);
        send(ORDERS, "order");
        Transaction transaction = Transaction.begin();
        try (JMSContext context = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            assertThat(context.createConsumer(ORDERS).receiveBody(String.class)).isEqualTo("order");
        }
        try (Connection connection = factory.createConnection()) {
            Session session = connection.createSession(false, 99);
            session.createProducer(REPLIES).send(session.createTextMessage("reply"));
        }
        assertThat(drain(REPLIES)).isEmpty();

        if (commits) {
            transaction.commit();
        } else {
            transaction.rollback();
        }

        assertThat(drain(ORDERS)).hasSize(commits ? 0 : 1);
        assertThat(drain(REPLIES)).hasSize(commits ? 1 : 0);
        assertThat(pool.isFree()).isTrue();
    }

    @Test
    void keptContextJoinsEachLaterTransactionAndClosesAfterThem() throws Exception {
        try (JMSContext context = factory(null).createContext()) {
            for (String text : List.of("dropped", "kept", "dropped")) {
                Transaction transaction = Transaction.begin();
                context.createProducer().send(ORDERS, text);
                if (text.equals("kept")) {
                    transaction.commit();
                } else {
                    transaction.rollback();
                }
            }
            context.createProducer().send(ORDERS, "alone");
        }

        assertThat(drain(ORDERS)).containsExactly("kept", "alone");
        assertThat(pool.isFree()).isTrue();
    }

    @Test
    void contextThatTheServerHandsOutUnenlistedWorksOutsideTheTransaction() throws Exception {
        ConnectionManager neverEnlists = (managed, request) -> {
            Object handle = pool.allocateConnection(managed, request);
            pool.connection.getXAResource();
            return handle;
        };
        Transaction transaction = Transaction.begin();
        try (JMSContext context =
                ((ConnectionFactory) managedFactory(null).createConnectionFactory(neverEnlists)).createContext()) {
            context.createProducer().send(ORDERS, "audit");
        }
        transaction.rollback();

        assertThat(drain(ORDERS)).containsExactly("audit");
    }

    @Test
    void contextThatStayedOutsideOneTransactionRefusesToWorkInTheNext() throws Exception {
        ConnectionManager neverEnlists = (managed, request) -> {
            Object handle = pool.allocateConnection(managed, request);
            pool.connection.getXAResource();
            return handle;
        };
        Transaction first = Transaction.begin();
        JMSContext context =
                ((ConnectionFactory) managedFactory(null).createConnectionFactory(neverEnlists)).createContext();
        first.commit();

        Transaction second = Transaction.begin();
        assertThatThrownBy(() -> context.createProducer().send(ORDERS, "dropped"))
                .hasMessageContaining("left it out");
        second.rollback();

        assertThat(drain(ORDERS)).isEmpty();
    }

    @Test
    void transactionThatTimesOutAsItGetsAConnectionDoesNoWork() throws Exception {
        class TimesOut implements ConnectionManager, LazyEnlistableConnectionManager {
            private static final long serialVersionUID = 1;

            @Override
            public Object allocateConnection(ManagedConnectionFactory managed, ConnectionRequestInfo request)
                    throws ResourceException {
                Object handle = pool.allocateConnection(managed, request);
                pool.connection.getXAResource();
                Transaction.current().status = Status.STATUS_ROLLEDBACK;
                return handle;
            }

            /** As in WildFly, where a transaction that is over counts as none. */
            @Override
            public void lazyEnlist(ManagedConnection connection) {}
        }
        var factory = (ConnectionFactory) managedFactory(null).createConnectionFactory(new TimesOut());
        Transaction transaction = Transaction.begin();

        assertThatThrownBy(factory::createContext).hasMessageContaining("rolled back, perhaps by a timeout");
        transaction.rollback();
        assertThat(pool.isFree()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keptContextThatTheServerLeavesOutOfATransactionRefusesToWork(boolean madeInOne) throws Exception {
        ConnectionManager enlistsOnlyAtFirst = (managed, request) -> {
            Object handle = pool.allocateConnection(managed, request);
            pool.connection.getXAResource();
            pool.lazyEnlist(pool.connection);
            return handle;
        };
        var factory = (ConnectionFactory) managedFactory(null).createConnectionFactory(enlistsOnlyAtFirst);
        Transaction first = madeInOne ? Transaction.begin() : null;
        JMSContext context = factory.createContext();
        if (madeInOne) {
            first.commit();
        }

        Transaction second = Transaction.begin();
        assertThatThrownBy(() -> context.createProducer().send(ORDERS, "dropped"))
                .hasMessageContaining("left it out");
        second.rollback();
        context.createProducer().send(ORDERS, "alone");

        assertThat(drain(ORDERS)).containsExactly("alone");
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "2, 1", "3, 3"})
    void outsideATransactionEveryModeCommitsItself(int asked, int given) throws Exception {
        send(ORDERS, "order");
        try (JMSContext context = factory(null).createContext(asked)) {
            assertThat(context.getSessionMode()).isEqualTo(given);
            context.createProducer()
                    .send(REPLIES, context.createConsumer(ORDERS).receive());
            assertThatThrownBy(context::commit).isInstanceOf(IllegalStateRuntimeException.class);
        }

        assertThat(drain(ORDERS)).isEmpty();
        assertThat(drain(REPLIES)).containsExactly("order");
    }

    @Test
    void unknownModeOutsideATransactionIsRefusedAndLeaksNothing() throws Exception {
        ConnectionFactory factory = factory(null);

        assertThatThrownBy(() -> factory.createContext(99)).hasMessageContaining("no session mode 99");
        assertThat(pool.isFree()).isTrue();
    }

    @Test
    void sessionCannotEndTheServersTransaction() throws Exception {
        Transaction transaction = Transaction.begin();
        try (Connection connection = factory(null).createConnection()) {
            Session session = connection.createSession(true, 0);
            session.createProducer(ORDERS).send(session.createTextMessage("order"));

            assertThatThrownBy(session::commit).isInstanceOf(TransactionInProgressException.class);
            assertThatThrownBy(session::rollback).isInstanceOf(TransactionInProgressException.class);
            assertThatThrownBy(session::recover).isInstanceOf(IllegalStateException.class);
        }
        transaction.commit();

        assertThat(drain(ORDERS)).containsExactly("order");
    }

    @Test
    void callsThatAContainerForbidsThrow() throws Exception {
        ConnectionFactory factory = factory(null);
        CompletionListener completion = fake(CompletionListener.class, (proxy, method, arguments) -> null);
        try (Connection connection = factory.createConnection()) {
            Session session = connection.createSession();
            MessageConsumer consumer = session.createConsumer(ORDERS);
            List<ThrowingCallable> calls = List.of(
                    connection::createSession,
                    connection::stop,
                    () -> connection.setClientID("id"),
                    () -> connection.setExceptionListener(failure -> {}),
                    () -> connection.createConnectionConsumer(ORDERS, null, null, 1),
                    session::getMessageListener,
                    () -> session.setMessageListener(message -> {}),
                    consumer::getMessageListener,
                    () -> consumer.setMessageListener(message -> {}),
                    () -> session.createProducer(ORDERS).send(session.createMessage(), completion));
            calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(IllegalStateException.class));
            session.close();
            connection.createSession().close();
        }
        try (JMSContext context = factory.createContext()) {
            List<ThrowingCallable> calls = List.of(
                    () -> context.createContext(JMSContext.AUTO_ACKNOWLEDGE),
                    context::stop,
                    () -> context.createProducer().setAsync(completion));
            calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(IllegalStateRuntimeException.class));
        }
        assertThat(drain(ORDERS)).isEmpty();
    }

    @Test
    void receiveWaitsForTheStartOrTheCloseOfItsOwnConnection() throws Exception {
        send(ORDERS, "order");
        try (Connection connection = factory(null).createConnection()) {
            Session session = connection.createSession();
            MessageConsumer consumer = session.createConsumer(ORDERS);
            assertThat(consumer.receiveNoWait()).isNull();
            assertThat(consumer.receive(20)).isNull();
            FutureTask<Message> ended = blockedIn(consumer);
            consumer.close();
            assertThat(ended.get()).isNull();

            FutureTask<Message> waiting = blockedIn(session.createConsumer(ORDERS));
            connection.start();

            assertThat(waiting.get().getBody(String.class)).isEqualTo("order");
        }
    }

    @Test
    void nextBorrowerInheritsNoConsumerReadAheadOrTemporaryQueue() throws Exception {
        ConnectionFactory factory = factory(null);
        send(ORDERS, "1", "2", "3", "4", "5", "6");
        Queue temporary;
        try (JMSContext first = factory.createContext()) {
            temporary = first.createTemporaryQueue();
            JMSConsumer consumer = first.createConsumer(ORDERS);
            consumer.receive();
            consumer.receive();
        }

        assertThat(status("orders").consumers()).isZero();
        try (JMSContext second = factory.createContext()) {
            assertThatThrownBy(() -> second.createConsumer(temporary))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
            assertThatThrownBy(() -> second.createProducer().send(temporary, "late"))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
            assertThat(second.createConsumer(ORDERS).receiveBody(String.class)).isEqualTo("3");
        }
    }

    @Test
    void refusalOfANonPersistentSendReachesItsSenderAndNotTheNextBorrower() throws Exception {
        ConnectionFactory factory = factory(null);
        JMSContext first = factory.createContext();
        first.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT).send(REPLIES, "known");
        first.createProducer().send(ORDERS, "confirms the one before");
        admin(admin -> admin.delete(QueueName.parse("replies")));
        first.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT).send(REPLIES, "refused");

        assertThatThrownBy(first::close).hasMessageContaining("non-persistent send was refused");

        try (JMSContext second = factory.createContext()) {
            second.createProducer().send(ORDERS, "next");
        }
        assertThat(drain(ORDERS)).endsWith("next");
    }

    @Test
    void cleanupInvalidatesEveryHandleAndRollsBackWhatWasLeftOpen() throws Exception {
        ManagedConnection managed = managedFactory(null).createManagedConnection(null, null);
        var first = (Connection) managed.getConnection(null, null);
        var second = (Connection) managed.getConnection(null, null);
        Session session = first.createSession();
        Transaction transaction = Transaction.begin();
        transaction.enlist(managed.getXAResource());
        session.createProducer(ORDERS).send(session.createTextMessage("left open"));

        managed.cleanup();
        managed.cleanup();

        assertThatThrownBy(session::createMessage).hasMessageContaining("The server has closed this connection");
        assertThatThrownBy(second::createSession).isInstanceOf(IllegalStateException.class);
        first.close();
        Session next = ((Connection) managed.getConnection(null, null)).createSession();
        next.createProducer(ORDERS).send(next.createTextMessage("next"));
        assertThat(drain(ORDERS)).containsExactly("next");
        assertThatThrownBy(transaction::commit).isInstanceOf(XAException.class);
    }

    @Test
    void closeAfterCleanupIsReportedUnlessTheConnectionHasANewBorrower() throws Exception {
        ManagedConnection managed = managedFactory(null).createManagedConnection(null, null);
        var pool = new PoolOfOne();
        pool.connection = managed;
        managed.addConnectionEventListener(pool);
        var late = (Connection) managed.getConnection(null, null);
        var tooLate = (Connection) managed.getConnection(null, null);

        managed.cleanup();
        late.close();
        late.close();
        managed.getConnection(null, null);
        tooLate.close();

        assertThat(pool.events).extracting(ConnectionEvent::getConnectionHandle).containsExactly(late);
    }

    @Test
    void sendsAfterATimeoutDoNotCommitThemselves() throws Exception {
        Transaction transaction = Transaction.begin();
        try (JMSContext context = factory(null).createContext()) {
            context.createProducer().send(ORDERS, "before");
            Transaction.forget();
            CompletableFuture.runAsync(transaction::rollback).join();

            assertThatThrownBy(() -> context.createProducer().send(ORDERS, "after"))
                    .hasMessageContaining("timeout");
        }

        assertThat(drain(ORDERS)).isEmpty();
    }

    @Test
    void receiveThatOutlivesItsLocalTransactionDoesNotTakeTheMessage() throws Exception {
        ManagedConnection pooled = managedFactory(null).createManagedConnection(null, null);
        var handle = (Connection) pooled.getConnection(null, null);
        MessageConsumer consumer = handle.createSession().createConsumer(ORDERS);
        handle.start();
        LocalTransaction local = pooled.getLocalTransaction();
        local.begin();
        var receive = new FutureTask<>(consumer::receive);
        new Thread(receive).start();

        local.rollback();
        send(ORDERS, "order");

        assertThatThrownBy(receive::get).hasMessageContaining("timeout");
        assertThat(consumer.receive().getBody(String.class))
                .as("for the thread that rolled back")
                .isEqualTo("order");
    }

    @Test
    void sessionProducerAndConsumerFollowTheirHandleToAnotherConnection() throws Exception {
        LannerManagedConnectionFactory factory = managedFactory(null);
        ManagedConnection from = factory.createManagedConnection(null, null);
        ManagedConnection to = factory.createManagedConnection(null, null);
        var handle = (Connection) from.getConnection(null, null);
        Session session = handle.createSession();
        MessageProducer producer = session.createProducer(REPLIES);
        MessageConsumer consumer = session.createConsumer(ORDERS);
        handle.start();
        send(ORDERS, "order");

        to.associateConnection(handle);
        from.destroy();
        LocalTransaction local = to.getLocalTransaction();
        local.begin();
        producer.send(consumer.receive());
        local.rollback();
        assertThat(drain(REPLIES)).isEmpty();
        local.begin();
        producer.send(consumer.receive());
        local.commit();

        assertThat(drain(REPLIES)).containsExactly("order");
        assertThat(status("orders").messages()).isZero();
    }

    @Test
    void brokenConnectionIsInvalidReportedOnceAndReplaced() throws Exception {
        LannerManagedConnectionFactory managed = managedFactory("?timeout=500ms");
        var factory = (ConnectionFactory) managed.createConnectionFactory(pool);
        JMSContext context = factory.createContext();
        ManagedConnection first = pool.connection;
        assertThatThrownBy(() -> context.createProducer().send(context.createQueue("missing"), "order"))
                .isInstanceOf(InvalidDestinationRuntimeException.class);
        assertThat(managed.getInvalidConnections(Set.of(first)).isEmpty()).isTrue();
        assertThat(pool.events).isEmpty();

        stopQueueManager();
        eventually(() -> assertThat(managed.getInvalidConnections(Set.of(first)).contains(first))
                .isTrue());
        assertThatThrownBy(() -> first.getXAResource().recover(XAResource.TMSTARTRSCAN))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);
        assertThatThrownBy(() -> context.createProducer().send(ORDERS, "lost")).hasMessageContaining("took no effect");
        context.close();

        assertThat(pool.events)
                .extracting(ConnectionEvent::getId)
                .containsExactly(ConnectionEvent.CONNECTION_ERROR_OCCURRED);
        startQueueManager();
        try (Connection next = factory.createConnection()) {
            eventually(() -> assertThat(((ContainerConnection) next).isValid(1)).isTrue());
            assertThat(managed.matchManagedConnections(Set.of(first, pool.connection), null, null))
                    .isSameAs(pool.connection);
        }
    }

    @Test
    void firstConnectionSaysThatTheQueueManagerIsDown() throws Exception {
        stopQueueManager();
        ConnectionFactory factory = factory(null);

        assertThatThrownBy(factory::createConnection)
                .isInstanceOf(JMSException.class)
                .hasMessageContaining(url);
        assertThatThrownBy(factory::createContext)
                .isInstanceOf(JMSRuntimeException.class)
                .hasFieldOrPropertyWithValue("errorCode", "UNAVAILABLE");
    }

    @Test
    void containerSignsOnBeforeTheApplicationAndThatBeforeTheSettings() throws Exception {
        restartAdapterAs("adapter");
        LannerManagedConnectionFactory factory = managedFactory(null);
        assertThat(userOf(factory, null, null)).isEqualTo("adapter");
        factory.setUser("factory");
        ConnectionRequestInfo application = requestOf(factory, "application", "secret");

        assertThat(userOf(factory, null, null)).isEqualTo("factory");
        assertThat(userOf(factory, null, application)).isEqualTo("application");
        assertThat(userOf(factory, new Subject(), application)).isEqualTo("application");
        assertThat(userOf(factory, new Subject(), null)).isEqualTo("factory");
        assertThat(userOf(factory, subjectFor(factory), application)).isEqualTo("container");
        assertThatThrownBy(() -> userOf(factory, subjectFor(managedFactory("?timeout=1s")), null))
                .isInstanceOf(SecurityException.class);
        assertThat(application.toString()).doesNotContain("secret");
    }

    @Test
    void connectionServesOnlyItsOwnLoginAndFactory() throws Exception {
        LannerManagedConnectionFactory factory = managedFactory(null);
        ConnectionRequestInfo ann = requestOf(factory, "ann", "a");
        ConnectionRequestInfo guess = requestOf(factory, "ann", "b");
        ManagedConnection connection = factory.createManagedConnection(null, ann);

        assertThat(managedFactory(null)
                        .matchManagedConnections(Set.of(connection), null, requestOf(factory, "ann", "a")))
                .isSameAs(connection);
        assertThat(factory.matchManagedConnections(Set.of(connection), null, guess))
                .isNull();
        assertThat(managedFactory("?timeout=1s").matchManagedConnections(Set.of(connection), null, ann))
                .isNull();
        assertThatThrownBy(() -> connection.getConnection(null, guess)).isInstanceOf(SecurityException.class);
    }

    @Test
    void anotherConnectionRecoversAPreparedSend() throws Exception {
        Transaction transaction = Transaction.begin();
        try (JMSContext context = factory(null).createContext()) {
            context.createProducer().send(ORDERS, "order");
        }
        transaction.prepare();
        pool.connection.destroy();

        LannerManagedConnectionFactory factory = managedFactory(null);
        XAResource recovery =
                factory.createManagedConnection(subjectFor(factory), null).getXAResource();
        Xid[] inDoubt = recovery.recover(XAResource.TMSTARTRSCAN);
        assertThat(drain(ORDERS)).isEmpty();
        recovery.commit(inDoubt[0], false);

        assertThat(drain(ORDERS)).containsExactly("order");
    }

    @Test
    void payarasRecoveryWaitsForTheQueueManagerUntilTheAdapterStops() throws Exception {
        stopQueueManager();
        var connecting =
                inThread("Recovery Helper Thread", () -> managedFactory(null).createManagedConnection(null, null));
        await().until(() -> log.toString().contains("recovery is waiting"));
        startQueueManager();
        ManagedConnection connection = connecting.get();
        XAResource resource = connection.getXAResource();

        stopQueueManager();
        eventually(() -> assertThat(managedFactory(null)
                        .getInvalidConnections(Set.of(connection))
                        .size())
                .isOne());
        assertThatThrownBy(() -> resource.recover(XAResource.TMSTARTRSCAN)).isInstanceOf(XAException.class);
        log.clear();
        var scanning = inThread("JTS Resync Thread", () -> resource.recover(XAResource.TMSTARTRSCAN));
        await().until(() -> log.toString().contains("recovery is waiting"));
        adapter.stop();

        assertThatThrownBy(scanning::get).hasCauseInstanceOf(XAException.class);
    }

    private static <T> FutureTask<T> inThread(String name, Callable<T> call) {
        var task = new FutureTask<>(call);
        new Thread(task, name).start();
        return task;
    }

    @Test
    void resourceKnowsItsOwnInWildFlysWrapperAndTakesASecondEnd() throws Exception {
        XAResource first =
                managedFactory(null).createManagedConnection(null, null).getXAResource();
        XAResource second =
                managedFactory(null).createManagedConnection(null, null).getXAResource();
        XAResource elsewhere = managedFactory("lanner:memory:elsewhere")
                .createManagedConnection(null, null)
                .getXAResource();

        assertThat(first.isSameRM(new XAResourceWrapperImpl(second))).isTrue();
        assertThat(first.isSameRM(new XAResourceWrapperImpl(elsewhere))).isFalse();
        assertThat(first.isSameRM(fake(XAResource.class, (proxy, method, arguments) -> true)))
                .isFalse();

        Transaction transaction = Transaction.begin();
        transaction.enlist(first);
        transaction.enlist(second);
        second.end(transaction.branches.get(first), XAResource.TMSUCCESS);
        transaction.commit();
    }

    @Test
    void factoryWorksWithoutAServer() throws Exception {
        var managed = new LannerManagedConnectionFactory();
        managed.setUrl(url);
        managed.setClientId("shop");

        try (JMSContext context = ((ConnectionFactory) managed.createConnectionFactory()).createContext()) {
            context.createProducer().send(ORDERS, context.getClientID());
        }

        assertThat(drain(ORDERS)).containsExactly("shop");
    }

    private static FutureTask<Message> blockedIn(MessageConsumer consumer) {
        var receive = new FutureTask<>(consumer::receive);
        var thread = new Thread(receive);
        thread.start();
        eventually(() -> assertThat(thread.getState()).isEqualTo(Thread.State.TIMED_WAITING));
        return receive;
    }

    private static String userOf(LannerManagedConnectionFactory factory, Subject subject, ConnectionRequestInfo request)
            throws Exception {
        return factory.createManagedConnection(subject, request).getMetaData().getUserName();
    }

    private static Subject subjectFor(LannerManagedConnectionFactory factory) {
        var credential = new PasswordCredential("container", "secret".toCharArray());
        credential.setManagedConnectionFactory(factory);
        return new Subject(true, Set.of(), Set.of(), Set.of(credential));
    }

    private static ConnectionRequestInfo requestOf(LannerManagedConnectionFactory factory, String user, String password)
            throws Exception {
        List<ConnectionRequestInfo> requests = new ArrayList<>();
        ConnectionManager recorder = (asked, request) -> {
            requests.add(request);
            return asked.createManagedConnection(null, request).getConnection(null, request);
        };
        ((ConnectionFactory) factory.createConnectionFactory(recorder))
                .createConnection(user, password)
                .close();
        return requests.get(0);
    }

    /** Has the name and the accessor of IronJacamar's. */
    public static final class XAResourceWrapperImpl implements XAResource {
        private final XAResource resource;

        XAResourceWrapperImpl(XAResource resource) {
            this.resource = resource;
        }

        public XAResource getResource() {
            return resource;
        }

        @Override
        public void start(Xid xid, int flags) {}

        @Override
        public void end(Xid xid, int flags) {}

        @Override
        public int prepare(Xid xid) {
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {}

        @Override
        public void rollback(Xid xid) {}

        @Override
        public void forget(Xid xid) {}

        @Override
        public Xid[] recover(int flags) {
            return new Xid[0];
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return false;
        }

        @Override
        public int getTransactionTimeout() {
            return 0;
        }

        @Override
        public boolean setTransactionTimeout(int seconds) {
            return false;
        }
    }
}
