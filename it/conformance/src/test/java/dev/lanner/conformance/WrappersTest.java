package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

class WrappersTest extends BehindProxy {
    @ParameterizedTest
    @ValueSource(strings = {"plain", "caching", "pooled"})
    void templateSendsAndReceivesAndLeavesNothingBehind(String wrapper) throws Exception {
        var template = new JmsTemplate(wrap(wrapper));
        template.setReceiveTimeout(PATIENCE_MILLIS);
        for (String number : numbers(0, 30)) {
            template.convertAndSend("orders", number);
        }
        for (String number : numbers(0, 30)) {
            assertThat(template.receiveAndConvert("orders")).isEqualTo(number);
        }
        template.setReceiveTimeout(JmsTemplate.RECEIVE_TIMEOUT_NO_WAIT);
        assertThat(template.receive("orders")).isNull();
        await().until(() -> status().messages() == 0 && status().consumers() <= (wrapper.equals("caching") ? 1 : 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "caching", "pooled"})
    void templateGetsAReply(String wrapper) throws Exception {
        Session server = session(Session.AUTO_ACKNOWLEDGE);
        server.createConsumer(ORDERS)
                .setMessageListener(listener(request -> server.createProducer(request.getJMSReplyTo())
                        .send(server.createTextMessage("re " + text(request)))));
        var template = new JmsTemplate(wrap(wrapper));
        template.setReceiveTimeout(PATIENCE_MILLIS);
        for (String number : numbers(0, 5)) {
            Message reply = template.sendAndReceive("orders", session -> session.createTextMessage(number));
            assertThat(text(reply)).isEqualTo("re " + number);
        }
        assertThat(admin.list()).noneMatch(queue -> queue.name().startsWith("temporary"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "pooled"})
    void listenerContainerRetriesAFailureAndCarriesOnAfterARestart(String wrapper) throws Exception {
        List<String> seen = new CopyOnWriteArrayList<>();
        var container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(wrap(wrapper));
        container.setDestinationName("orders");
        container.setSessionTransacted(true);
        container.setConcurrentConsumers(3);
        container.setReceiveTimeout(50);
        container.setErrorHandler(failure -> {});
        container.setMessageListener(listener(message -> {
            if (counted(message).equals("7#1")) {
                throw new IOException("as planned");
            }
            seen.add(text(message));
        }));
        container.afterPropertiesSet();
        closeLater(container::destroy);
        container.start();

        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 50));
        await().until(() -> status().messages() == 0);
        restart();
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(50, 100));
        await().until(() -> status().messages() == 0);
        assertThat(seen).containsExactlyInAnyOrderElementsOf(numbers(0, 100));
    }

    private ConnectionFactory wrap(String wrapper) {
        if (wrapper.equals("caching")) {
            var caching = new CachingConnectionFactory(remote);
            closeLater(caching::destroy);
            return caching;
        }
        if (wrapper.equals("pooled")) {
            var pool = new JmsPoolConnectionFactory();
            pool.setConnectionFactory(remote);
            closeLater(pool::stop);
            return pool;
        }
        return remote;
    }
}
