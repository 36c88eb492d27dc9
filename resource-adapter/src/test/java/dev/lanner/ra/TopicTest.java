package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.ra.inbound.LannerActivationSpec;
import dev.lanner.ra.outbound.LannerManagedConnectionFactory;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicTest extends InServer {
    private AdministeredTopic prices;

    @BeforeEach
    void declareTheTopic() throws Exception {
        prices = new AdministeredTopic();
        prices.setName("prices");
        prices.setResourceAdapter(adapter);
        Names.bind(Map.of("jms/prices", prices, "java:app/AppName", "shop", "java:module/ModuleName", "web"));
    }

    @Test
    void publishingAndReceivingFollowTheTransaction() throws Exception {
        LannerManagedConnectionFactory managed = managedFactory(null);
        managed.setClientId("shop");
        var factory = (TopicConnectionFactory) managed.createConnectionFactory(pool);
        try (TopicConnection connection = factory.createTopicConnection()) {
            TopicSession session = connection.createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
            TopicSubscriber subscriber = session.createDurableSubscriber(prices, "all");
            connection.start();

            for (String text : List.of("dropped", "kept")) {
                Transaction transaction = Transaction.begin();
                session.createPublisher(prices).publish(session.createTextMessage(text));
                if (text.equals("kept")) {
                    transaction.commit();
                } else {
                    transaction.rollback();
                }
            }
            Transaction transaction = Transaction.begin();
            assertThat(subscriber.receiveNoWait().getBody(String.class)).isEqualTo("kept");
            transaction.rollback();
        }

        try (JMSContext next = factory.createContext()) {
            JMSConsumer again = next.createDurableConsumer(prices, "all");
            assertThat(again.receiveBody(String.class, 20_000)).isEqualTo("kept");
            assertThat(again.receiveNoWait()).isNull();
        }
    }

    @Test
    void nextBorrowerInheritsNoSubscriptionOrTemporaryTopic() throws Exception {
        Topic temporary;
        try (JMSContext context = factory(null).createContext()) {
            JMSConsumer others = context.createConsumer(prices, null, true);
            temporary = context.createTemporaryTopic();
            context.createConsumer(temporary);
            context.createProducer().send(prices, "own");
            send(prices, "foreign");
            assertThat(others.receiveBody(String.class, 20_000)).isEqualTo("foreign");
        }

        assertThat(members()).isEmpty();
        assertThatThrownBy(() -> send(temporary, "late")).isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Durable", "NonDurable"})
    void eachBeanGetsEachMessageOnceAmongItsSessions(String durability) throws Exception {
        var twoAtOnce = new CountDownLatch(2);
        var crowd = new Bean(true, message -> {
            twoAtOnce.countDown();
            twoAtOnce.await();
        });
        var other = new Bean(false, message -> {}).of(String.class);
        for (Bean bean : List.of(crowd, other)) {
            subscribe(bean, spec -> {
                spec.setSubscriptionDurability(durability);
                spec.setMaxSessions("4");
            });
        }
        List<String> texts = IntStream.range(0, 20).mapToObj(String::valueOf).toList();

        send(prices, texts.toArray(String[]::new));

        eventually(() ->
                assertThat(members()).hasSize(2).allMatch(each -> each.queue().messages() == 0));
        List<String> once = texts.stream().map(text -> text + "#1").toList();
        assertThat(crowd.seen).containsExactlyInAnyOrderElementsOf(once);
        assertThat(other.seen).containsExactlyInAnyOrderElementsOf(once);
    }

    @Test
    void onlyADurableSubscriptionOutlivesItsBean() throws Exception {
        var durable = new Bean(true, message -> {});
        var fleeting = new Bean(true, message -> {});
        adapter.endpointDeactivation(durable, subscribe(durable, spec -> spec.setSubscriptionDurability("Durable")));
        adapter.endpointDeactivation(fleeting, subscribe(fleeting, spec -> {}));
        assertThat(members())
                .extracting(each -> each.membership().name())
                .containsExactly("shop/web/dev.lanner.ra.Bean");

        send(prices, "away");
        subscribe(durable, spec -> spec.setSubscriptionDurability("Durable"));
        subscribe(fleeting, spec -> {});
        send(prices, "back");

        eventually(() -> assertThat(durable.seen).containsExactly("away#1", "back#1"));
        eventually(() -> assertThat(fleeting.seen).containsExactly("back#1"));
    }

    @Test
    void subscriptionLastsWhileNoWorkerRuns() throws Exception {
        refusalsLeft.set(Integer.MAX_VALUE);
        var bean = new Bean(true, message -> {}).failing(Bean.Fault.BEFORE_ENLISTING, 2);
        subscribe(bean, spec -> {});
        send(prices, "first", "second");

        refusalsLeft.set(0);

        eventually(() -> assertThat(bean.seen).containsExactly("first#1", "second#1"));
    }

    @Test
    void beanSubscribesAgainAfterARestartOfTheQueueManager() throws Exception {
        var bean = new Bean(true, message -> {});
        subscribe(bean, spec -> {});

        stopQueueManager();
        startQueueManager();
        eventually(() -> assertThat(members()).hasSize(1));
        send(prices, "after");

        eventually(() -> assertThat(bean.seen).containsExactly("after#1"));
    }

    @Test
    void namedSubscriptionIsTheOneThatAProgramWouldHave() throws Exception {
        var bean = new Bean(true, message -> {});
        adapter.endpointDeactivation(bean, activate(bean, spec -> {
            spec.setDestination("prices");
            spec.setDestinationType("jakarta.jms.Topic");
            spec.setSubscriptionDurability("Durable");
            spec.setSubscriptionName("audit");
            spec.setClientId("shop");
        }));
        send(prices, "tea");

        outside(context -> {
            context.setClientID("shop");
            assertThat(context.createSharedDurableConsumer(prices, "audit").receiveBodyNoWait(String.class))
                    .isEqualTo("tea");
        });
    }

    @Test
    void beansThatWouldTakeEachOthersMessagesAreRefused() throws Exception {
        var first = new Bean(true, message -> {});
        var second = new Bean(true, message -> {});
        subscribe(first, spec -> {});
        subscribe(second, spec -> spec.setMessageSelector("teas > 1"));
        subscribe(second, spec -> {
            spec.setSubscriptionName("taken");
            spec.setMessageSelector("teas > 2");
        });

        assertThatThrownBy(() -> subscribe(second, spec -> {}))
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContainingAll("property subscriptionName.", "same class");
        assertThatThrownBy(() -> subscribe(first, spec -> spec.setSubscriptionName("taken")))
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContainingAll("property subscriptionName.", "has a consumer");
        assertThat(members()).hasSize(3);
    }

    @Test
    void topicIsNotTakenForAQueue() {
        assertThatThrownBy(() ->
                        subscribe(new Bean(true, message -> {}), spec -> spec.setDestinationType("jakarta.jms.Queue")))
                .hasMessageContainingAll("property destinationType.", "jakarta.jms.Topic");
        assertThatThrownBy(() -> declare(adapter, "topic:prices")).hasMessageContaining("property Name.");
    }

    private LannerActivationSpec subscribe(Bean bean, Consumer<LannerActivationSpec> settings)
            throws ResourceException {
        return activate(bean, settings.andThen(spec -> spec.setDestinationLookup("jms/prices")));
    }

    private List<MemberStatus> members() {
        return admin(admin -> admin.members(QueueName.topic("prices")));
    }
}
