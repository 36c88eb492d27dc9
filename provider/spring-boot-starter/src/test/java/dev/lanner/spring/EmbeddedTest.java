package dev.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.manager.QueueManager;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jms.InvalidDestinationException;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.JmsListenerEndpointRegistry;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.SendTo;

class EmbeddedTest {
    @TempDir
    Path folder;

    /** Is still at work on an order when the application is told to end. */
    record SlowClerk(CountDownLatch began, JmsListenerEndpointRegistry listeners) {
        @JmsListener(id = "clerk", destination = "orders")
        @SendTo("confirmations")
        String confirm(String order) {
            began.countDown();
            await().until(() -> !listeners.getListenerContainer("clerk").isRunning());
            return "confirmed " + order;
        }
    }

    record LastWord(JmsTemplate jms) implements DisposableBean {
        @Override
        public void destroy() {
            jms.convertAndSend("confirmations", "closed");
        }
    }

    record Watcher(BlockingQueue<String> prices) {
        @JmsListener(id = "watcher", destination = "prices", subscription = "watcher")
        void note(String price) {
            prices.add(price);
        }
    }

    static class FailingClerk {
        @JmsListener(destination = "orders")
        @SendTo("confirmations")
        String confirm(String order, @Header("JMSXDeliveryCount") int attempt) {
            if (attempt < 3) {
                throw new IllegalStateException("as planned");
            }
            return order + " at attempt " + attempt;
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"spring.jms.cache.enabled=true", "spring.jms.cache.enabled=false", "lanner.pool.enabled=true"})
    void workInProgressAtShutdownIsFinishedAndKept(String setting) {
        var began = new CountDownLatch(1);
        onDisk().withPropertyValues(setting)
                .withBean(CountDownLatch.class, () -> began)
                .withBean(SlowClerk.class)
                .withBean(LastWord.class)
                .run(application -> {
                    application.getBean(JmsTemplate.class).convertAndSend("orders", "tea");
                    application.getBean(JmsTemplate.class).convertAndSend("orders", "scone");
                    assertThat(began.await(20, TimeUnit.SECONDS)).isTrue();
                });
        QueueManager.open(folder).close(); // The folder is free again.

        onDisk().run(application -> {
            JmsTemplate jms = application.getBean(JmsTemplate.class);
            assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("confirmed tea");
            assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("closed");
            assertThat(jms.receiveAndConvert("orders")).isEqualTo("scone");
        });
    }

    @Test
    void orderComesAgainWhenItsListenerThrows() {
        Applications.inMemory().withBean(FailingClerk.class).run(application -> {
            JmsTemplate jms = application.getBean(JmsTemplate.class);
            jms.convertAndSend("orders", "tea");
            assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("tea at attempt 3");
        });
    }

    @Test
    void durableSubscriberGetsWhatWasPublishedWhileItWasStopped() {
        ApplicationContextRunner shop = onDisk().withPropertyValues(
                        "spring.jms.pub-sub-domain=true",
                        "spring.jms.subscription-durable=true",
                        "spring.jms.client-id=shop");
        var prices = new LinkedBlockingQueue<String>();
        ApplicationContextRunner watching = shop.withBean(Watcher.class, () -> new Watcher(prices));
        watching.run(application -> {
            var container = (DefaultMessageListenerContainer)
                    application.getBean(JmsListenerEndpointRegistry.class).getListenerContainer("watcher");
            await().until(container::isRegisteredWithDestination);
        });
        shop.run(application -> application.getBean(JmsTemplate.class).convertAndSend("prices", "tea: 3"));
        watching.run(
                application -> assertThat(prices.poll(20, TimeUnit.SECONDS)).isEqualTo("tea: 3"));
    }

    @Test
    void folderInUseStopsTheStart() {
        try (var other = QueueManager.open(folder)) {
            onDisk().run(application -> assertThat(application).getFailure().hasMessageContaining(folder.toString()));
        }
    }

    @Test
    void urlCanTurnOffTheCreationOfQueues() {
        Applications.at("lanner:memory:strict?timeout=1m&createQueues=false").run(application -> {
            JmsTemplate jms = application.getBean(JmsTemplate.class);
            assertThatThrownBy(() -> jms.convertAndSend("orders", "tea"))
                    .isInstanceOf(InvalidDestinationException.class);
        });
    }

    private ApplicationContextRunner onDisk() {
        return Applications.at("lanner:embedded:" + folder);
    }
}
