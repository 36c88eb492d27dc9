package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.Lanner;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.ra.inbound.LannerActivationSpec;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.MessageFormatException;
import jakarta.jms.Queue;
import jakarta.resource.NotSupportedException;
import jakarta.resource.spi.ActivationSpec;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InboundTest extends InServer {

    private static final Queue POISON = new LannerQueue(QueueName.parse("orders;poison"));

    private final CountDownLatch gate = new CountDownLatch(1);

    record Order(int teas) implements Serializable {}

    @AfterEach
    void openGate() {
        gate.countDown();
    }

    @ParameterizedTest
    @CsvSource({
        "true, Auto-acknowledge",
        "true, Dups-ok-acknowledge",
        "false, Auto-acknowledge",
        "false, Dups-ok-acknowledge"
    })
    void oneSessionDeliversInOrderThroughOneEndpointWithNoEmptyTransaction(boolean transacted, String mode)
            throws Exception {
        var bean = new Bean(transacted, message -> {});
        String[] texts = IntStream.range(0, 200).mapToObj(String::valueOf).toArray(String[]::new);
        LannerActivationSpec spec = activate(bean, each -> each.setAcknowledgeMode(mode));

        send(ORDERS, texts);

        awaitEmpty("orders");
        adapter.endpointDeactivation(bean, spec);
        assertThat(bean.seen)
                .isEqualTo(List.of(texts).stream().map(text -> text + "#1").toList());
        assertThat(bean.transactions).hasValue(transacted ? 200 : 0);
        assertThat(bean.made).hasValue(1);
        assertThat(bean.live).hasValue(0);
        assertThat(status("orders").consumers()).isZero();
    }

    @Test
    void replyAndReceiveAreOneBranchAndRollBackTogether() throws Exception {
        ConnectionFactory factory = factory(null);
        List<Integer> branches = new CopyOnWriteArrayList<>();
        activate(new Bean(true, message -> {
            try (JMSContext context = factory.createContext()) {
                context.createProducer().send(REPLIES, "attempt " + message.getIntProperty("JMSXDeliveryCount"));
            }
            branches.add(Transaction.current().branches.size());
            Transaction.current().rollbackOnly = !message.getJMSRedelivered();
        }));

        send(ORDERS, "order");

        awaitEmpty("orders");
        assertThat(drain(REPLIES)).containsExactly("attempt 2");
        assertThat(branches).containsExactly(1, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachFailureUsesAnAttemptUntilTheMessageIsPoison(boolean transacted) throws Exception {
        var bean = new Bean(transacted, message -> {
            if (message.getBody(String.class).equals("bad")) {
                throw new StackOverflowError();
            }
        });
        send(ORDERS, "bad", "good");

        activate(bean);

        awaitEmpty("orders");
        assertThat(bean.seen).containsExactlyInAnyOrder("bad#1", "bad#2", "bad#3", "bad#4", "good#1");
        assertThat(drain(POISON)).containsExactly("bad");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void beanCanPoisonAMessageAtOnce(boolean transacted, boolean thenThrows) throws Exception {
        var bean = new Bean(transacted, message -> {
            if (message.getBody(String.class).equals("bad")) {
                Lanner.poison(message);
                assertThat(thenThrows).isFalse();
            }
        });
        send(ORDERS, "bad", "good");

        activate(bean);

        awaitEmpty("orders");
        assertThat(bean.seen).containsExactly("bad#1", "good#1");
        assertThat(drain(POISON)).containsExactly("bad");
    }

    @Test
    void objectIsReadOnlyIfTheUrlAllowsItsClass() throws Exception {
        List<Object> read = new CopyOnWriteArrayList<>();
        var bean = new Bean(false, message -> {
            try {
                read.add(message.getBody(Order.class));
            } catch (MessageFormatException refused) {
                read.add("refused");
            }
        });
        for (String own : List.of("", "?allowedClasses=" + Order.class.getName())) {
            LannerActivationSpec spec = activate(bean, each -> each.setUrl(own));
            outside(context -> context.createProducer().send(ORDERS, new Order(2)));
            awaitEmpty("orders");
            adapter.endpointDeactivation(bean, spec);
        }

        assertThat(read).containsExactly("refused", new Order(2));
    }

    @Test
    void concurrencyGrowsToItsLimitAndNoFurther() throws Exception {
        var bean = new Bean(true, message -> gate.await());
        activate(bean, spec -> spec.setMaxSessions("3"));
        eventually(() -> assertThat(bean.live).hasValue(1));

        send(ORDERS, "1", "2", "3", "4", "5");

        eventually(() -> assertThat(bean.seen).hasSize(3));
        gate.countDown();
        awaitEmpty("orders");
        assertThat(bean.made).hasValue(3);
    }

    @ParameterizedTest
    @EnumSource(Bean.Fault.class)
    void failedContainerCallLosesNothingAndKeepsTheConcurrency(Bean.Fault fault) throws Exception {
        var together = new CountDownLatch(3);
        var bean = new Bean(true, message -> {
                    if (message.getBody(String.class).equals("together")) {
                        together.countDown();
                        together.await();
                    }
                })
                .failing(fault, 3);
        send(ORDERS, "order");

        activate(bean, spec -> spec.setMaxSessions("3"));

        awaitEmpty("orders");
        boolean joined = fault.compareTo(Bean.Fault.AFTER_ENLISTING) >= 0;
        assertThat(bean.seen).endsWith(joined ? "order#4" : "order#1");
        send(ORDERS, "together", "together", "together");
        awaitEmpty("orders");
        assertThat(drain(POISON)).isEmpty();
        assertThat(bean.unpaired).hasValue(0);
    }

    @Test
    void rejectedWorkIsScheduledAgain() throws Exception {
        var bean = new Bean(false, message -> {});
        refusalsLeft.set(4);
        send(ORDERS, "order");

        activate(bean);

        eventually(() -> assertThat(bean.seen).containsExactly("order#1"));
        assertThat(log).filteredOn(line -> line.contains("is waiting")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void beanDeployedDuringAnOutageStartsByItselfAndSurvivesAnother(boolean transacted) throws Exception {
        var bean = new Bean(transacted, message -> {});
        stopQueueManager();
        Queue declared = declare(adapter, "declared");
        activate(bean, spec -> spec.setDestination("declared"));
        eventually(
                () -> assertThat(log).anyMatch(line -> line.contains("'declared' is waiting") && line.contains(url)));

        startQueueManager();
        eventually(() -> assertThat(bean.live).hasValue(1));
        send(declared, "first");
        awaitEmpty("declared");
        stopQueueManager();
        startQueueManager();
        send(declared, "second");

        awaitEmpty("declared");
        assertThat(bean.seen).hasSize(2);
        assertThat(log).filteredOn(line -> line.contains("is waiting")).hasSize(1);
        assertThat(log)
                .filteredOn(line -> line.contains("is ready for messages"))
                .hasSize(1);
    }

    @Test
    void transactionThatLosesItsLinkRollsBackAndTheMessageComesAgain() throws Exception {
        var bean = new Bean(true, message -> gate.await());
        activate(bean);
        send(ORDERS, "order");
        eventually(() -> assertThat(bean.seen).hasSize(1));

        stopQueueManager();
        gate.countDown();
        eventually(() -> assertThat(bean.unpaired).hasValue(0));
        startQueueManager();

        awaitEmpty("orders");
        assertThat(bean.seen).hasSize(2);
    }

    @Test
    void beanWaitsForItsDeletedQueueAndDoesNotCreateIt() throws Exception {
        var bean = new Bean(false, message -> {});
        activate(bean, spec -> spec.setUrl("?createQueues=true"));
        eventually(() -> assertThat(status("orders").consumers()).isOne());

        admin(admin -> admin.delete(QueueName.parse("orders")));
        eventually(() -> assertThat(log).anyMatch(line -> line.contains("is waiting")));
        admin(admin -> {
            admin.create(QueueName.parse("orders"), QueueSettings.DEFAULT);
            return true;
        });
        send(ORDERS, "order");

        eventually(() -> assertThat(bean.seen).containsExactly("order#1"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deactivationWaitsForTheDeliveryInProgressAndStartsNoOther(boolean transacted) throws Exception {
        var bean = new Bean(transacted, message -> gate.await());
        send(ORDERS, "first", "second");
        LannerActivationSpec spec = activate(bean);
        eventually(() -> assertThat(bean.seen).hasSize(1));

        var deactivation = new Thread(() -> adapter.endpointDeactivation(bean, spec));
        deactivation.start();
        eventually(() -> assertThat(deactivation.getState()).isEqualTo(Thread.State.TIMED_WAITING));
        gate.countDown();
        deactivation.join();

        assertThat(bean.live).hasValue(0);
        assertThat(drain(ORDERS)).containsExactly("second");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deactivationTakesTheMessageBackFromAStuckBean(boolean transacted) throws Exception {
        var stuck = new Bean(transacted, message -> gate.await());
        send(ORDERS, "order");
        LannerActivationSpec spec = activate(stuck, each -> each.setStopTimeout("50ms"));
        eventually(() -> assertThat(stuck.seen).hasSize(1));

        adapter.endpointDeactivation(stuck, spec);

        var next = new Bean(transacted, message -> {});
        activate(next);
        eventually(() -> assertThat(next.seen).containsExactly("order#2"));
        gate.countDown();
        eventually(() -> assertThat(stuck.live).hasValue(0));
    }

    @Test
    void messageTakenBackFromAStuckContainerDoesNotReachItsBeanAsWell() throws Exception {
        var stuck = new Bean(true, message -> {});
        stuck.container = new CompletableFuture<>();
        send(ORDERS, "order");
        LannerActivationSpec spec = activate(stuck, each -> each.setStopTimeout("50ms"));
        eventually(() -> assertThat(stuck.transactions).hasValue(1));
        adapter.endpointDeactivation(stuck, spec);
        activate(new Bean(true, message -> {}));
        awaitEmpty("orders");

        stuck.container.complete(null);

        eventually(() -> assertThat(stuck.live).hasValue(0));
        assertThat(stuck.seen).isEmpty();
    }

    @Test
    void deactivationDuringAnOutageLeavesNoWorker() throws Exception {
        var bean = new Bean(true, message -> {});
        LannerActivationSpec spec = activate(bean);
        eventually(() -> assertThat(status("orders").consumers()).isOne());
        stopQueueManager();

        adapter.endpointDeactivation(bean, spec);

        assertThat(bean.live).hasValue(0);
        assertThat(log).noneMatch(line -> line.contains("stopTimeout"));
    }

    @Test
    void timeoutInMidDeliveryUsesAnAttempt() throws Exception {
        var bean = new Bean(true, message -> {
            if (!message.getJMSRedelivered()) {
                Transaction.current().rollbackOnly = true;
                CompletableFuture.runAsync(Transaction.current()::rollback).join();
            }
        });
        activate(bean);

        send(ORDERS, "order");

        awaitEmpty("orders");
        assertThat(bean.seen).containsExactly("order#1", "order#2");
        assertThat(log).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void concurrentSessionsKeepEachGroupInOrderThroughFailures(boolean transacted) throws Exception {
        List<String> groups = List.of("a", "b", "c", "d", "e");
        Map<String, List<Integer>> done = new ConcurrentHashMap<>();
        Set<String> inside = ConcurrentHashMap.newKeySet();
        Set<String> overlapped = ConcurrentHashMap.newKeySet();
        var twoAtOnce = new CountDownLatch(2);
        var bean = new Bean(transacted, message -> {
            String group = message.getStringProperty("JMSXGroupID");
            int number = message.getIntProperty("JMSXGroupSeq");
            if (!inside.add(group)) {
                overlapped.add(group);
            }
            twoAtOnce.countDown();
            twoAtOnce.await();
            boolean fails = number % 7 == 3 && !message.getJMSRedelivered();
            if (!fails) {
                done.computeIfAbsent(group, key -> new CopyOnWriteArrayList<>()).add(number);
            }
            inside.remove(group);
            if (fails) {
                throw new IllegalStateException("Once.");
            }
        });
        List<Integer> numbers = IntStream.rangeClosed(1, 40).boxed().toList();
        outside(context -> numbers.forEach(number -> groups.forEach(group -> context.createProducer()
                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                .setProperty("JMSXGroupID", group)
                .setProperty("JMSXGroupSeq", (int) number)
                .send(ORDERS, group))));

        activate(bean, spec -> spec.setMaxSessions("4"));

        awaitEmpty("orders");
        assertThat(done)
                .containsOnlyKeys(groups)
                .allSatisfy((group, seen) -> assertThat(seen).isEqualTo(numbers));
        assertThat(overlapped).isEmpty();
    }

    @Test
    void identicalActivationsEndSeparately() throws Exception {
        var bean = new Bean(false, message -> {});
        LannerActivationSpec first = activate(bean);
        activate(bean);
        eventually(() -> assertThat(bean.live).hasValue(2));

        adapter.endpointDeactivation(bean, first);
        assertThat(bean.live).hasValue(1);
        adapter.stop();

        assertThat(bean.live).hasValue(0);
    }

    @Test
    void lookupsAndTheSelectorChooseTheMessages() throws Exception {
        ConnectionFactory other = factory("lanner:memory:other?createQueues=true");
        Names.bind(Map.of("jms/cf", other, "jms/orders", declare(adapter, "orders")));
        try (JMSContext context = other.createContext()) {
            context.createProducer().setProperty("teas", 1).send(ORDERS, "one");
            context.createProducer().setProperty("teas", 2).send(ORDERS, "two");
        }
        var bean = new Bean(false, message -> {});

        activate(bean, spec -> {
            spec.setDestination(null);
            spec.setDestinationLookup("jms/orders");
            spec.setConnectionFactoryLookup("jms/cf");
            spec.setDestinationType("jakarta.jms.Queue");
            spec.setMessageSelector("teas > 1");
        });

        eventually(() -> assertThat(bean.seen).containsExactly("two#1"));
    }

    @ParameterizedTest
    @CsvSource({
        "Destination, , destinationLookup, or set destination",
        "Destination, ordres, destination, orders",
        "Destination, a+b, destination, a+b",
        "DestinationLookup, jms/missing, destinationLookup, jms/missing",
        "DestinationLookup, jms/text, destinationLookup, a queue or a topic",
        "Password, secret, userName, a password",
        "ConnectionFactoryLookup, jms/text, connectionFactoryLookup, a Lanner connection factory",
        "DestinationType, javax.jms.Queue, destinationType, jakarta.jms.Queue or jakarta.jms.Topic",
        "DestinationType, jakarta.jms.Topic, destination, lanner topic create",
        "SubscriptionDurability, Durable, subscriptionDurability, NonDurable",
        "AcknowledgeMode, Client, acknowledgeMode, Auto-acknowledge or Dups-ok-acknowledge",
        "MessageSelector, teas >, messageSelector, selector",
        "MaxSessions, 0, maxSessions, from 1 to 1000",
        "MaxSessions, many, maxSessions, from 1 to 1000",
        "StopTimeout, soon, stopTimeout, 30s",
        "Url, tcp://localhost, url, lanner://HOST",
        "Url, ?timeot=1s, url, timeout"
    })
    void wrongPropertyFailsTheActivationByName(String setter, String value, String property, String hint)
            throws Exception {
        Names.bind(Map.of("jms/text", "news", "java:app/AppName", "shop", "java:module/ModuleName", "web"));
        var spec = new LannerActivationSpec();
        spec.setDestination("orders");
        if (!setter.startsWith("Connection")) {
            spec.setUrl("?createQueues=true");
        }
        LannerActivationSpec.class.getMethod("set" + setter, String.class).invoke(spec, value);
        List<String> before = queuesAt(url);

        assertThatThrownBy(() -> adapter.endpointActivation(new Bean(false, message -> {}), spec))
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContaining("property " + property + ".")
                .hasMessageContaining(hint);
        assertThat(queuesAt(url)).isEqualTo(before);
    }

    @Test
    void specValidatesWithNoAdapterAndNoJndi() throws Exception {
        var spec = new LannerActivationSpec();
        spec.setDestinationLookup("jms/orders");
        spec.validate();
        spec.setMaxSessions("-1");

        assertThatThrownBy(spec::validate).hasMessageContaining("maxSessions");
    }

    @Test
    void recoveryGetsOneResourceForEachQueueManagerBeforeAnyActivation() throws Exception {
        Transaction transaction = Transaction.begin();
        try (JMSContext context = factory(null).createContext()) {
            context.createProducer().send(ORDERS, "order");
        }
        transaction.prepare();
        var withOptions = new LannerActivationSpec();
        withOptions.setUrl("?timeout=5s");

        XAResource[] resources = adapter.getXAResources(new ActivationSpec[] {new LannerActivationSpec(), withOptions});

        assertThat(resources).hasSize(1);
        assertThat(resources[0].recover(XAResource.TMSTARTRSCAN))
                .containsExactlyElementsOf(transaction.branches.values());
    }
}
