package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jms.connection.CachingConnectionFactory;

class CamelUnderLoadTest extends UnderLoad {
    private ProducerTemplate producer;

    @BeforeEach
    void startRoute() throws Exception {
        create("replies");
        var connections = new CachingConnectionFactory(remote);
        connections.setSessionCacheSize(2 * THREADS);
        connections.setCacheConsumers(false);
        closeLater(connections::destroy);
        JmsComponent jms = JmsComponent.jmsComponent(connections);
        jms.setReceiveTimeout(50);
        jms.setRecoveryInterval(20);
        jms.setRequestTimeout(PATIENCE_MILLIS / 2);

        var camel = closeLater(new DefaultCamelContext());
        camel.addComponent("jms", jms);
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("jms:orders?transacted=true&concurrentConsumers=" + THREADS)
                        .to(ExchangePattern.InOnly, "jms:done")
                        .process(order -> order.getMessage()
                                .setBody("re " + order.getMessage().getBody())));
        camel.start();
        producer = camel.createProducerTemplate();
    }

    @Test
    void oneWay() throws Exception {
        sendThroughRestarts(number -> producer.sendBody("jms:orders", number));
        assertEachConfirmedOrderWasDoneOnce();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "replyToType=Temporary",
                "replyToType=Shared&replyTo=replies",
                "replyToType=Exclusive&replyTo=replies"
            })
    void requestAndReply(String options) throws Exception {
        List<Object> wrong = new CopyOnWriteArrayList<>();
        sendThroughRestarts(number -> {
            Object reply = producer.requestBody("jms:orders?" + options, number);
            if (!reply.equals("re " + number)) {
                wrong.add(reply);
            }
        });
        assertThat(wrong).isEmpty();
        assertEachConfirmedOrderWasDoneOnce();
    }
}
