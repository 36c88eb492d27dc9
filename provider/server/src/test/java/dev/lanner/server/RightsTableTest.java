package dev.lanner.server;

import static dev.lanner.core.wire.Right.CREATE;
import static dev.lanner.core.wire.Right.DELETE;
import static dev.lanner.core.wire.Right.JOURNAL;
import static dev.lanner.core.wire.Right.PEEK;
import static dev.lanner.core.wire.Right.PERMISSIONS;
import static dev.lanner.core.wire.Right.PROPERTIES;
import static dev.lanner.core.wire.Right.RECEIVE;
import static dev.lanner.core.wire.Right.RECOVER;
import static dev.lanner.core.wire.Right.SEND;
import static dev.lanner.server.Scene.FORCED;
import static dev.lanner.server.Scene.IN_DOUBT;
import static dev.lanner.server.Scene.PASSWORD;
import static dev.lanner.server.Scene.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.jms.Lanner;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageEnumerator;
import dev.lanner.msmq.MessageLookupAction;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueAccessRights;
import dev.lanner.msmq.MessageQueueErrorCode;
import dev.lanner.msmq.MessageQueueException;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionType;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.PeekAction;
import dev.lanner.operations.BranchJson;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Terminal;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import jakarta.jms.XAJMSContext;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tries each operation through each interface: once for each right that it needs, with every right there is but that
 * one, and then with only those that it needs.
 */
class RightsTableTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final String MACHINE = Grant.MACHINE;
    private static final String TOPIC = "topic:prices";
    private static final String SUBSCRIPTION = "subscription:audit";
    private static final BranchId OWN_BRANCH = BranchId.parse("1:cc:01");

    /** Any one of the rights will do, and the first is the one that is tried. No rights stand for an administrator's. */
    private record Need(String target, List<Right> rights) {}

    private static final Need ADMINISTRATOR = new Need("", List.of());

    private interface Attempt {
        /** Returns what the user gets to see. */
        Object run(Scene scene) throws Exception;
    }

    private interface Action<T> {
        Object run(T through, Scene scene) throws Exception;
    }

    private interface Change<T> {
        void run(T through, Scene scene) throws Exception;
    }

    /**
     * @param shown what success shows, or null if it changes something instead
     * @param leavesOut whether a missing right shortens the answer, as in a listing, instead of causing an error
     */
    private record Row(
            String name, Attempt action, @Nullable String shown, boolean leavesOut, List<Need> needs) {
        Row showing(String text) {
            return new Row(name, action, text, false, needs);
        }

        Row listing(String text) {
            return new Row(name, action, text, true, needs);
        }

        Row showingTheSecret() {
            return showing(SECRET);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    @ParameterizedTest
    @MethodSource({"jms", "xa", "messageQueue", "commands"})
    void remote(Row row) throws Exception {
        check(row, false);
    }

    @ParameterizedTest
    @MethodSource({"jms", "xa"})
    void embedded(Row row) throws Exception {
        check(row, true);
    }

    static Stream<Row> jms() {
        return Stream.of(
                jms("send", (jms, scene) -> jms.createProducer().send(orders(jms), "x"), on("orders", SEND)),
                jms(
                        "express send",
                        (jms, scene) -> jms.createProducer()
                                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                                .send(orders(jms), "x"),
                        on("orders", SEND)),
                jms(
                        "send with a reply queue",
                        (jms, scene) -> jms.createProducer()
                                .setJMSReplyTo(jms.createQueue("replies"))
                                .send(orders(jms), "x"),
                        on("orders", SEND),
                        on("replies", SEND)),
                jms(
                        "send with receipts",
                        (jms, scene) -> jms.createProducer()
                                .setProperty(LannerProperties.ACKNOWLEDGE, 1)
                                .setProperty(LannerProperties.ADMIN_QUEUE, "replies")
                                .send(orders(jms), "x"),
                        on("orders", SEND),
                        on("replies", SEND)),
                jms(
                        "send with a dead-letter queue",
                        (jms, scene) -> jms.createProducer()
                                .setProperty(LannerProperties.DEAD_LETTER_QUEUE, "replies")
                                .send(orders(jms), "x"),
                        on("orders", SEND),
                        on("replies", SEND)),
                jms(
                        "send to several",
                        (jms, scene) -> jms.createProducer()
                                .send(
                                        jms.createQueue("DIRECT=OS:.\\private$\\orders,DIRECT=OS:.\\private$\\replies"),
                                        "x"),
                        on("orders", SEND),
                        on("replies", SEND)),
                transacted(
                        "send and commit",
                        (jms, scene) -> jms.createProducer().send(orders(jms), "x"),
                        on("orders", SEND)),
                jms(
                        "create on first use",
                        (jms, scene) -> {
                            try (var factory = new LannerConnectionFactory(scene.url + "?createQueues=true");
                                    JMSContext creating = factory.createContext("ann", PASSWORD)) {
                                creating.createProducer().send(creating.createQueue("new"), "x");
                            }
                        },
                        creation()),
                jmsReceive("orders", on("orders", RECEIVE)),
                jmsReceive("orders;later", on("orders", RECEIVE)),
                jmsReceive("orders;journal", on("orders", JOURNAL)),
                jmsReceive("system$;deadletter", on(MACHINE, RECEIVE)),
                jmsReceive("system$;journal", on(MACHINE, JOURNAL)),
                jmsBrowse("orders", on("orders", PEEK, RECEIVE)),
                jmsBrowse("orders;later", on("orders", PEEK, RECEIVE)),
                jmsBrowse("orders;journal", on("orders", JOURNAL)),
                jmsBrowse("system$;deadletter", on(MACHINE, PEEK, RECEIVE)),
                jmsBrowse(SUBSCRIPTION, on(SUBSCRIPTION, PEEK, RECEIVE), on(TOPIC, RECEIVE)),
                jmsRead(
                        "listen",
                        (jms, scene) -> {
                            var heard = new CompletableFuture<jakarta.jms.Message>();
                            jms.createConsumer(orders(jms)).setMessageListener(heard::complete);
                            return heard.get(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                                    .getBody(String.class);
                        },
                        on("orders", RECEIVE)),
                transacted("poison", (jms, scene) -> Lanner.poison(nextOrder(jms)), on("orders", RECEIVE)),
                transacted("reject", (jms, scene) -> Lanner.reject(nextOrder(jms)), on("orders", RECEIVE)),
                transacted(
                        "move",
                        (jms, scene) -> Lanner.move(nextOrder(jms), jms.createQueue("orders;later")),
                        on("orders", RECEIVE)),
                jms(
                        "publish",
                        (jms, scene) -> jms.createProducer().send(jms.createTopic("prices"), "x"),
                        on(TOPIC, SEND)),
                jmsSubscribe("subscribe", JMSContext::createConsumer),
                jmsSubscribe("share", (jms, topic) -> jms.createSharedConsumer(topic, "own")),
                jmsSubscribe("subscribe durably", (jms, topic) -> jms.createDurableConsumer(topic, "own")),
                jmsRead(
                        "join another's subscription",
                        (jms, scene) -> text(jms.createSharedDurableConsumer(jms.createTopic("prices"), "audit")),
                        on(TOPIC, RECEIVE),
                        on(SUBSCRIPTION, RECEIVE)),
                jms(
                        "replace another's subscription",
                        (jms, scene) -> jms.createSharedDurableConsumer(jms.createTopic("prices"), "audit", "a = 1"),
                        on(TOPIC, RECEIVE),
                        on(SUBSCRIPTION, DELETE)),
                jms("unsubscribe", (jms, scene) -> jms.unsubscribe("audit"), on(SUBSCRIPTION, DELETE)));
    }

    static Stream<Row> xa() {
        return Stream.of(
                branch("send", (jms, scene) -> jms.createProducer().send(orders(jms), "x"), on("orders", SEND)),
                branch(
                        "publish",
                        (jms, scene) -> jms.createProducer().send(jms.createTopic("prices"), "x"),
                        on(TOPIC, SEND)),
                branch("receive", (jms, scene) -> nextOrder(jms), on("orders", RECEIVE)),
                recovery("commit another's branch", (xa, scene) -> xa.commit(IN_DOUBT, false)),
                recovery("roll back another's branch", (xa, scene) -> xa.rollback(IN_DOUBT)),
                recovery("forget another's branch", (xa, scene) -> xa.forget(FORCED)),
                row(
                                "XA recover",
                                scene -> {
                                    try (XAJMSContext jms = scene.factory.createXAContext()) {
                                        return List.of(jms.getXAResource()
                                                .recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN));
                                    }
                                },
                                on(MACHINE, RECOVER))
                        .listing(IN_DOUBT.toString()));
    }

    static Stream<Row> messageQueue() {
        Need peek = on("orders", PEEK, RECEIVE);
        Need receive = on("orders", RECEIVE);
        return Stream.of(
                api("send", (orders, scene) -> orders.send("x"), on("orders", SEND)),
                api(
                        "send alone in a transaction",
                        (orders, scene) -> orders.send("x", MessageQueueTransactionType.SINGLE),
                        on("orders", SEND)),
                api(
                        "send in a transaction",
                        (orders, scene) -> inTransaction(transaction -> orders.send("x", transaction)),
                        on("orders", SEND)),
                api(
                        "send with a response queue",
                        (orders, scene) -> {
                            orders.getDefaultPropertiesToSend()
                                    .setResponseQueue(new MessageQueue("replies", scene.factory));
                            orders.send("x");
                        },
                        on("orders", SEND),
                        on("replies", SEND)),
                apiRead("peek", (orders, scene) -> orders.peek(PATIENCE), peek),
                apiRead("peekById", (orders, scene) -> orders.peekById(scene.messageId), peek),
                apiRead("peekByCorrelationId", (orders, scene) -> orders.peekByCorrelationId("c"), peek),
                apiRead("peekByLookupId", (orders, scene) -> orders.peekByLookupId(MessageLookupAction.LAST, 0), peek),
                apiRead(
                        "peek at a cursor",
                        (orders, scene) -> orders.peek(PATIENCE, orders.createCursor(), PeekAction.CURRENT),
                        peek),
                apiRead(
                        "peekAsync",
                        (orders, scene) -> orders.peekAsync(PATIENCE).get(),
                        peek),
                apiRead(
                        "getAllMessages",
                        (orders, scene) -> orders.getAllMessages().get(0),
                        peek),
                apiRead("receive", (orders, scene) -> orders.receive(PATIENCE), receive),
                apiRead("receiveById", (orders, scene) -> orders.receiveById(scene.messageId), receive),
                apiRead("receiveByCorrelationId", (orders, scene) -> orders.receiveByCorrelationId("c"), receive),
                apiRead("receiveByLookupId", (orders, scene) -> orders.receiveByLookupId(scene.lookupId), receive),
                apiRead(
                        "receive at a cursor",
                        (orders, scene) -> orders.receive(PATIENCE, orders.createCursor()),
                        receive),
                apiRead(
                        "receiveAsync",
                        (orders, scene) -> orders.receiveAsync(PATIENCE).get(),
                        receive),
                apiRead(
                        "listen",
                        (orders, scene) -> {
                            var heard = new CompletableFuture<Message>();
                            orders.listen(message -> heard.complete(message));
                            return heard.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                        },
                        receive),
                apiRead(
                        "keep other receivers out",
                        (orders, scene) -> {
                            orders.setDenySharedReceive(true);
                            return orders.peek(PATIENCE);
                        },
                        receive),
                apiRead(
                        "receive from the journal",
                        (orders, scene) -> orders.getJournal().receive(PATIENCE),
                        on("orders", JOURNAL)),
                api(
                        "removeCurrent",
                        (orders, scene) -> {
                            MessageEnumerator messages = orders.getMessageEnumerator2();
                            messages.moveNext();
                            messages.removeCurrent();
                        },
                        receive),
                api(
                        "reject",
                        (orders, scene) -> inTransaction(
                                transaction -> orders.reject(orders.receive(PATIENCE, transaction), transaction)),
                        receive),
                api("move", (orders, scene) -> orders.move(scene.lookupId, orders.getSubqueue("later")), receive),
                api("purge", (orders, scene) -> orders.purge(), receive),
                api("purge the journal", (orders, scene) -> orders.getJournal().purge(), on("orders", JOURNAL)),
                api("setLabel", (orders, scene) -> orders.setLabel("x"), on("orders", PROPERTIES)),
                api("setAuthenticate", (orders, scene) -> orders.setAuthenticate(true), on("orders", PROPERTIES)),
                api(
                        "setPermissions",
                        (orders, scene) -> orders.setPermissions("bob", MessageQueueAccessRights.FULL_CONTROL),
                        on("orders", PERMISSIONS)),
                api("resetPermissions", (orders, scene) -> orders.resetPermissions(), on("orders", PERMISSIONS)),
                queues("getLabel", (queues, scene) -> queues.open("orders").getLabel(), any("orders"))
                        .showingTheSecret(),
                queues("exists", (queues, scene) -> queues.exists("orders"), any("orders"))
                        .listing("true"),
                queues(
                                "getPrivateQueuesByMachine",
                                (queues, scene) -> queues.getPrivateQueuesByMachine("localhost"),
                                any("orders"))
                        .listing("orders"),
                queues("create", (queues, scene) -> queues.create("new"), creation()),
                queues(
                        "delete",
                        (queues, scene) -> {
                            queues.delete("orders");
                            return "";
                        },
                        on("orders", DELETE)));
    }

    static Stream<Row> commands() {
        return Stream.of(
                command("send orders x", on("orders", SEND)),
                command("send topic:prices x", on(TOPIC, SEND)),
                command("peek orders", on("orders", PEEK, RECEIVE)).showingTheSecret(),
                command("receive orders", on("orders", RECEIVE)).showingTheSecret(),
                command("export orders", on("orders", PEEK, RECEIVE)).showingTheSecret(),
                command("move orders replies --all", on("orders", RECEIVE), on("replies", SEND)),
                command("retry orders;later --all", on("orders", RECEIVE)),
                command("delete orders --all", on("orders", RECEIVE)),
                command("queue create new", creation()),
                command("queue set orders --label x", on("orders", PROPERTIES)),
                command("queue list", any("orders")).listing("orders"),
                command("queue show orders", any("orders")).showingTheSecret(),
                command("queue pause orders", on("orders", PROPERTIES)),
                command("queue resume member", on("member", PROPERTIES)),
                command("queue purge orders", on("orders", RECEIVE)),
                command("queue purge system$;deadletter", on(MACHINE, RECEIVE)),
                command("queue delete orders", on("orders", DELETE)),
                command("queue owner orders ann", on("orders", PERMISSIONS)),
                command("machine", any(MACHINE)).listing("7GB"),
                command("machine --quota 1GB", on(MACHINE, PROPERTIES)),
                command("machine --name hq", ADMINISTRATOR),
                command("machine --offline", ADMINISTRATOR),
                command("peer add depot", ADMINISTRATOR),
                command("topic create new", creation()),
                command("topic set prices --label x", on(TOPIC, PROPERTIES)),
                command("topic list", any(TOPIC)).listing("prices"),
                command("topic show prices", any(TOPIC)).showingTheSecret(),
                command("topic subscriptions", any(TOPIC), on(SUBSCRIPTION, PROPERTIES, Right.values()))
                        .listing("audit"),
                command("topic unsubscribe audit", on(SUBSCRIPTION, DELETE)),
                command(
                        "topic add-queue prices replies",
                        on(TOPIC, PERMISSIONS),
                        on(TOPIC, RECEIVE),
                        on("replies", PERMISSIONS),
                        on("replies", SEND)),
                command("topic remove-queue prices member", on(TOPIC, PERMISSIONS), on("member", PERMISSIONS)),
                command("topic delete prices", on(TOPIC, DELETE)),
                command("grant bob peek orders", on("orders", PERMISSIONS)),
                command("grant bob peek system$", on(MACHINE, PERMISSIONS)),
                command("grant bob peek orders*", ADMINISTRATOR),
                command("deny bob send orders", on("orders", PERMISSIONS)),
                command("revoke bob send orders", on("orders", PERMISSIONS)),
                command("rights orders", on("orders", PERMISSIONS)).showing("bob"),
                command("rights", ADMINISTRATOR).showing("bob"),
                command("user add eve --certificate-only", ADMINISTRATOR),
                command("user password bob --certificate-only", ADMINISTRATOR),
                command("user remove bob", ADMINISTRATOR),
                command("user list", ADMINISTRATOR).showing("bob"),
                command("group add tills", ADMINISTRATOR),
                command("group add-member shops ann", ADMINISTRATOR),
                command("group remove-member shops root", ADMINISTRATOR),
                command("group remove shops", ADMINISTRATOR),
                command("group list", ADMINISTRATOR).showing("shops"),
                command("tx list", on(MACHINE, RECOVER)).listing(BranchJson.key(IN_DOUBT)),
                command("tx show " + IN_DOUBT, ADMINISTRATOR).listing(SECRET),
                command("tx commit " + IN_DOUBT, ADMINISTRATOR),
                command("tx rollback " + IN_DOUBT, ADMINISTRATOR));
    }

    private static void check(Row row, boolean embedded) throws Exception {
        try (var scene = new Scene(embedded)) {
            for (Need missing : row.needs) {
                scene.allow(target -> allBut(missing, target));
                List<Object> before = scene.state();
                if (row.leavesOut) {
                    assertThat(row.action.run(scene).toString())
                            .as("%s without %s", row, missing)
                            .doesNotContain(row.shown);
                } else {
                    Throwable failure = catchThrowable(() -> row.action.run(scene));
                    assertThat(failure)
                            .as("%s without %s", row, missing)
                            .isNotNull()
                            .matches(RightsTableTest::isRefusal)
                            .hasMessageNotContaining(SECRET);
                }
                assertThat(scene.state()).as("%s without %s", row, missing).isEqualTo(before);
            }

            scene.allow(target -> row.needs.stream()
                    .filter(need -> need.target.equals(target))
                    .map(need -> need.rights.get(0))
                    .collect(Collectors.toSet()));
            if (row.needs.contains(ADMINISTRATOR)) {
                scene.makeAdministrator();
            }
            List<Object> before = scene.state();
            Object seen = row.action.run(scene);
            if (row.shown == null) {
                assertThat(scene.state()).as(row.name).isNotEqualTo(before);
            } else {
                assertThat(seen.toString()).as(row.name).contains(row.shown);
            }
        }
    }

    private static Set<Right> allBut(Need missing, String target) {
        Set<Right> rights = Grant.possibleOn(target);
        if (target.equals(missing.target) || missing.equals(creation())) {
            missing.rights.forEach(rights::remove);
        }
        return rights;
    }

    private static boolean isRefusal(Throwable failure) {
        if (failure instanceof ExecutionException) {
            return isRefusal(failure.getCause());
        } else if (failure instanceof XAException) {
            return failure.getCause() instanceof LannerException cause && cause.code() == ErrorCode.ACCESS_DENIED;
        } else if (failure instanceof MessageQueueException api) {
            return api.getMessageQueueErrorCode() == MessageQueueErrorCode.ACCESS_DENIED;
        } else if (failure instanceof CommandFailed) {
            return failure.getMessage().matches("lanner: (User 'ann' does not have|Only an administrator) .*\\R");
        }
        return failure instanceof JMSSecurityRuntimeException || failure instanceof JMSSecurityException;
    }

    private static Need on(String target, Right least, Right... others) {
        return new Need(
                target, Stream.concat(Stream.of(least), Stream.of(others)).toList());
    }

    private static Need any(String target) {
        return on(target, PEEK, Right.values());
    }

    /** The right on the machine would do as well, so it is missing there too. */
    private static Need creation() {
        return on("*new", CREATE);
    }

    private static Row row(String name, Attempt action, Need... needs) {
        return new Row(name, action, null, false, List.of(needs));
    }

    private static <T> Action<T> silent(Change<T> change) {
        return (through, scene) -> {
            change.run(through, scene);
            return "";
        };
    }

    private static Row inContext(String name, int mode, Action<JMSContext> action, Need... needs) {
        return row(
                "JMS " + name,
                scene -> {
                    try (JMSContext jms = scene.factory.createContext(mode)) {
                        return action.run(jms, scene);
                    }
                },
                needs);
    }

    private static Row jms(String name, Change<JMSContext> change, Need... needs) {
        return inContext(name, JMSContext.AUTO_ACKNOWLEDGE, silent(change), needs);
    }

    private static Row transacted(String name, Change<JMSContext> change, Need... needs) {
        return inContext(
                name,
                JMSContext.SESSION_TRANSACTED,
                silent((jms, scene) -> {
                    change.run(jms, scene);
                    jms.commit();
                }),
                needs);
    }

    private static Row jmsRead(String name, Action<JMSContext> action, Need... needs) {
        return inContext(name, JMSContext.AUTO_ACKNOWLEDGE, action, needs).showingTheSecret();
    }

    private static Row jmsReceive(String queue, Need need) {
        return jmsRead("receive from " + queue, (jms, scene) -> text(jms.createConsumer(jms.createQueue(queue))), need);
    }

    private static Row jmsBrowse(String queue, Need... needs) {
        return jmsRead(
                "browse " + queue,
                (jms, scene) -> ((TextMessage) jms.createBrowser(jms.createQueue(queue))
                                .getEnumeration()
                                .nextElement())
                        .getText(),
                needs);
    }

    private static Row jmsSubscribe(String name, BiFunction<JMSContext, jakarta.jms.Topic, JMSConsumer> subscribe) {
        return jmsRead(
                name,
                (jms, scene) -> {
                    jms.setClientID("till");
                    JMSConsumer consumer = subscribe.apply(jms, jms.createTopic("prices"));
                    scene.publish();
                    return text(consumer);
                },
                on(TOPIC, RECEIVE));
    }

    private static Row branch(String name, Change<JMSContext> change, Need need) {
        return row(
                "XA " + name,
                scene -> {
                    try (XAJMSContext jms = scene.factory.createXAContext()) {
                        XAResource xa = jms.getXAResource();
                        xa.start(OWN_BRANCH, XAResource.TMNOFLAGS);
                        try {
                            change.run(jms, scene);
                        } finally {
                            xa.end(OWN_BRANCH, XAResource.TMSUCCESS);
                            if (xa.prepare(OWN_BRANCH) == XAResource.XA_OK) {
                                xa.commit(OWN_BRANCH, false);
                            }
                        }
                    }
                    return "";
                },
                need);
    }

    private static Row recovery(String name, Change<XAResource> change) {
        return row(
                "XA " + name,
                scene -> {
                    try (XAJMSContext jms = scene.factory.createXAContext()) {
                        change.run(jms.getXAResource(), scene);
                    }
                    return "";
                },
                on(MACHINE, RECOVER));
    }

    private static Row queues(String name, Action<MessageQueues> action, Need... needs) {
        return row(
                "MessageQueue " + name,
                scene -> {
                    try (var queues = new MessageQueues(scene.factory)) {
                        return action.run(queues, scene);
                    }
                },
                needs);
    }

    private static Row api(String name, Change<MessageQueue> change, Need... needs) {
        return queues(name, silent((queues, scene) -> change.run(queues.open("orders"), scene)), needs);
    }

    private static Row apiRead(String name, Action<MessageQueue> read, Need need) {
        return queues(
                        name,
                        (queues, scene) -> {
                            try (MessageQueue orders = queues.open("orders")) {
                                return ((Message) read.run(orders, scene)).getBody();
                            }
                        },
                        need)
                .showingTheSecret();
    }

    private static void inTransaction(Consumer<MessageQueueTransaction> work) {
        try (var transaction = new MessageQueueTransaction()) {
            transaction.begin();
            work.accept(transaction);
            transaction.commit();
        }
    }

    private static Row command(String line, Need... needs) {
        return row(
                "lanner " + line,
                scene -> {
                    var output = new ByteArrayOutputStream();
                    Map<String, String> environment =
                            Map.of("LANNER_URL", scene.url, "LANNER_USER", "ann", "LANNER_PASSWORD", PASSWORD);
                    var terminal = new Terminal(
                            InputStream.nullInputStream(),
                            output,
                            new PrintStream(output, true, UTF_8),
                            false,
                            environment,
                            prompt -> "");
                    if (Main.run(terminal, line.split(" ", -1)) != ExitCode.DONE) {
                        throw new CommandFailed(output.toString(UTF_8));
                    }
                    return output.toString(UTF_8);
                },
                needs);
    }

    private static Queue orders(JMSContext jms) {
        return jms.createQueue("orders");
    }

    private static jakarta.jms.Message nextOrder(JMSContext jms) {
        return jms.createConsumer(orders(jms)).receive(PATIENCE.toMillis());
    }

    private static String text(JMSConsumer consumer) {
        return consumer.receiveBody(String.class, PATIENCE.toMillis());
    }

    private static final class CommandFailed extends Exception {
        CommandFailed(String output) {
            super(output);
        }
    }
}
