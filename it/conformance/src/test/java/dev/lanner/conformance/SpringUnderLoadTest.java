package dev.lanner.conformance;

import static org.awaitility.Awaitility.await;
import static org.springframework.jms.listener.DefaultMessageListenerContainer.CACHE_CONNECTION;
import static org.springframework.jms.listener.DefaultMessageListenerContainer.CACHE_CONSUMER;
import static org.springframework.jms.listener.DefaultMessageListenerContainer.CACHE_NONE;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.messaginghub.pooled.jms.JmsPoolXAConnectionFactory;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.connection.JmsTransactionManager;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.AbstractMessageListenerContainer;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.SessionAwareMessageListener;
import org.springframework.jms.listener.SimpleMessageListenerContainer;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class SpringUnderLoadTest extends UnderLoad {
    @Test
    void newConnectionForEachMessage() throws Exception {
        withTransactedSessions(remote, polling(CACHE_NONE));
    }

    @Test
    void cachedConnectionAndConsumers() throws Exception {
        withTransactedSessions(caching(), polling(CACHE_CONSUMER));
    }

    @Test
    void simpleContainer() throws Exception {
        withTransactedSessions(caching(), new SimpleMessageListenerContainer());
    }

    @Test
    void pool() throws Exception {
        withTransactedSessions(pooled(new JmsPoolConnectionFactory()), polling(CACHE_CONSUMER));
    }

    @Test
    void sharedDurableSubscription() throws Exception {
        admin.create(QueueName.topic("orders"), QueueSettings.DEFAULT);
        ConnectionFactory caching = caching();
        DefaultMessageListenerContainer container = polling(CACHE_CONSUMER);
        container.setSubscriptionDurable(true);
        container.setSubscriptionShared(true);
        container.setSubscriptionName("clerks");
        container.setSessionTransacted(true);
        listen(container, new JmsTemplate(caching));
        await().until(container::isRegisteredWithDestination);

        var topics = new JmsTemplate(caching);
        topics.setPubSubDomain(true);
        sendThroughRestarts(number -> topics.convertAndSend("orders", number));
        assertEachConfirmedOrderWasDoneOnce();
    }

    @Test
    void localTransactionManager() throws Exception {
        ConnectionFactory caching = caching();
        under(new JmsTransactionManager(caching), caching, CACHE_NONE);
    }

    @ParameterizedTest
    @ValueSource(ints = {CACHE_NONE, CACHE_CONNECTION})
    void jta(int cacheLevel) throws Exception {
        under(jtaManager(), Narayana.JTA.manage(folder.toString(), remote), cacheLevel);
    }

    @Test
    void jtaWithAPool() throws Exception {
        Narayana.JTA.manage(folder.toString(), remote); // For recovery.
        var pool = new JmsPoolXAConnectionFactory();
        pool.setTransactionManager(Narayana.JTA.transactions());
        under(jtaManager(), pooled(pool), CACHE_NONE);
    }

    private void withTransactedSessions(ConnectionFactory connections, AbstractMessageListenerContainer container)
            throws Exception {
        var jms = new JmsTemplate(connections);
        container.setSessionTransacted(true);
        listen(container, jms);
        sendThroughRestarts(number -> jms.convertAndSend("orders", number));
        assertEachConfirmedOrderWasDoneOnce();
    }

    private void under(PlatformTransactionManager manager, ConnectionFactory connections, int cacheLevel)
            throws Exception {
        var jms = new JmsTemplate(connections);
        var transactions = new TransactionTemplate(manager);
        DefaultMessageListenerContainer container = polling(cacheLevel);
        container.setTransactionManager(manager);
        listen(container, jms);
        sendThroughRestarts(number -> transactions.executeWithoutResult(open -> jms.convertAndSend("orders", number)));
        assertEachConfirmedOrderWasDoneOnce();
    }

    /** Some first attempts fail after their send, which shows whether the send was part of the transaction. */
    private void listen(AbstractMessageListenerContainer container, JmsTemplate jms) {
        container.setConnectionFactory(jms.getConnectionFactory());
        container.setDestinationName("orders");
        container.setConcurrency(THREADS + "-" + THREADS);
        container.setMessageListener((SessionAwareMessageListener<Message>) (order, session) -> {
            jms.convertAndSend("done", text(order));
            if (text(order).endsWith("7") && !order.getJMSRedelivered()) {
                throw new IllegalStateException("as planned");
            }
        });
        container.afterPropertiesSet();
        closeLater(container::destroy);
        container.start();
    }

    private static DefaultMessageListenerContainer polling(int cacheLevel) {
        var container = new DefaultMessageListenerContainer();
        container.setCacheLevel(cacheLevel);
        container.setReceiveTimeout(50);
        container.setRecoveryInterval(20);
        return container;
    }

    private static JtaTransactionManager jtaManager() {
        var manager = new JtaTransactionManager(Narayana.JTA.transactions());
        manager.afterPropertiesSet();
        return manager;
    }

    private ConnectionFactory caching() {
        var caching = new CachingConnectionFactory(remote);
        caching.setSessionCacheSize(2 * THREADS);
        caching.setCacheConsumers(false);
        closeLater(caching::destroy);
        return caching;
    }

    private ConnectionFactory pooled(JmsPoolConnectionFactory pool) {
        pool.setConnectionFactory(remote);
        pool.setMaxConnections(2);
        closeLater(pool::stop);
        return pool;
    }
}
