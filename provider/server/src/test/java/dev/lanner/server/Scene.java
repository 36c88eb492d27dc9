package dev.lanner.server;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.XAJMSContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * A queue manager with logins on, and a secret wherever a message can be. The user under test is ann, who starts with no
 * rights.
 */
final class Scene implements AutoCloseable {
    static final String SECRET = "secret";
    static final String PASSWORD = "password";

    /** Prepared by root, with a send to {@code orders}. */
    static final BranchId IN_DOUBT = BranchId.parse("1:aa:01");

    /** Rolled back by an operator. */
    static final BranchId FORCED = BranchId.parse("1:bb:01");

    /** Between them, these cover everything on which there are rights. */
    static final List<String> TARGETS =
            List.of("orders", "replies", "member", "topic:prices", "subscription:audit", "*new", Grant.MACHINE);

    static {
        CommandFixture.AUDIT.setUseParentHandlers(false);
    }

    final String url;
    final LannerConnectionFactory factory;

    private final @Nullable QueueManager server;
    private final Connector connector;
    private final Client root;
    private final XAJMSContext rootJms;
    final long lookupId;
    final String messageId;

    Scene(boolean embedded) throws Exception {
        server = embedded ? null : QueueManager.inMemory();
        url = embedded
                ? "lanner:memory:" + UUID.randomUUID()
                : "lanner://127.0.0.1:" + server.listen(0).getPort();
        connector = new Connector(LannerUrl.parse(url));
        try (Client owner = connector.connect()) {
            Stream.of("root", "ann", "bob")
                    .forEach(user -> owner.security().addUser(user, PasswordHash.of(PASSWORD, 1), false));
        }
        root = connector.connect(new Login("root", PASSWORD));
        factory = new LannerConnectionFactory(url);
        factory.setUserName("ann");
        factory.setPassword(PASSWORD);
        rootJms = factory.createXAContext("root", PASSWORD);

        root.security().addGroup("shops");
        root.security().setMember("shops", "root", true);
        Stream.of("orders", "replies", "member", "topic:prices")
                .forEach(name -> root.admin()
                        .create(
                                QueueName.parse(name),
                                QueueSettings.DEFAULT,
                                QueueProperties.DEFAULT.withJournal(true).withLabel(SECRET)));
        root.admin().setMember(QueueName.topic("prices"), QueueName.parse("member"), true);
        root.admin().pause(QueueName.parse("member"));
        root.admin().setMachineQuota(7L << 30);
        root.security().changeRights(How.ALLOW, "bob", Set.of(Right.SEND), "orders");
        rootJms.createSharedDurableConsumer(rootJms.createTopic("prices"), "audit")
                .close();
        publish();

        try (var rootFactory = new LannerConnectionFactory(url);
                var queues = new MessageQueues(rootFactory)) {
            rootFactory.setUserName("root");
            rootFactory.setPassword(PASSWORD);
            MessageQueue orders = queues.open("orders");
            var message = new Message(SECRET);
            message.setUseJournalQueue(true);
            message.setUseDeadLetterQueue(true);
            message.setCorrelationId("c");
            orders.send(message);
            orders.purge();
            queues.open("system$;deadletter").peek(Duration.ofSeconds(20)); // A purge makes its dead letters later.
            IntStream.range(0, 3).forEach(i -> orders.send(message));
            orders.receive();
            orders.move(orders.peek().getLookupId(), orders.getSubqueue("later"));
            lookupId = orders.peek().getLookupId();
            messageId = orders.peek().getId();
        }
        prepare(rootJms, IN_DOUBT);
        prepare(rootJms, FORCED);
        root.admin().forceRollback(FORCED);
    }

    static void prepare(XAJMSContext context, BranchId branch) throws XAException {
        context.getXAResource().start(branch, XAResource.TMNOFLAGS);
        context.createProducer().send(context.createQueue("orders"), SECRET);
        context.getXAResource().end(branch, XAResource.TMSUCCESS);
        context.getXAResource().prepare(branch);
    }

    void publish() {
        rootJms.createProducer().send(rootJms.createTopic("prices"), SECRET);
    }

    /** Gives ann exactly these rights. */
    void allow(Function<String, Set<Right>> onTarget) {
        TARGETS.forEach(target -> root.security().changeRights(How.SET, "ann", onTarget.apply(target), target));
    }

    void makeAdministrator() {
        root.security().setMember(Account.ADMINISTRATORS, "ann", true);
    }

    /** Without what changes by itself, or by anyone's connecting. */
    private static String timeless(Object status) {
        return status.toString().replaceAll("(uptimeMillis|oldestAgeMillis|connections)=-?\\d+", "");
    }

    /** Everything that a user could change. */
    List<Object> state() {
        List<Object> state = new ArrayList<>(List.of(
                root.security().accounts(),
                root.security().grants(""),
                root.peers().list(),
                timeless(root.admin().machine())));
        root.admin().branches().forEach(branch -> state.add(List.of(branch.id(), branch.state())));
        state.add(timeless(root.admin().list()));
        for (QueueStatus topic : root.admin().topics()) {
            state.add(timeless(List.of(topic, root.admin().members(QueueName.parse(topic.name())))));
        }
        try (ClientSession session = root.openSession(AcknowledgeMode.AUTOMATIC)) {
            for (String queue :
                    List.of("orders", "orders;later", "orders;journal", "system$;deadletter", "system$;journal")) {
                if (queue.startsWith(Grant.MACHINE)
                        || root.admin().list().stream()
                                .anyMatch(each -> each.name().equals("orders"))) {
                    WholeMessage first =
                            session.browse(QueueName.parse(queue), "").next();
                    state.add(
                            first == null
                                    ? queue
                                    : List.of(
                                            first.queued().ref(), first.queued().deliveryCount()));
                }
            }
        }
        return state;
    }

    @Override
    public void close() {
        try (server;
                connector;
                factory;
                root) {
            rootJms.close();
        }
    }
}
