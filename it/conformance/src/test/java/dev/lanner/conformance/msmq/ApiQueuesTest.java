package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueErrorCode.ACCESS_DENIED;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_FORMAT_NAME;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_QUEUE_PATH_NAME;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_HANDLE;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_PARAMETER;
import static dev.lanner.msmq.MessageQueueErrorCode.LABEL_TOO_LONG;
import static dev.lanner.msmq.MessageQueueErrorCode.MACHINE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.OPERATION_CANCELED;
import static dev.lanner.msmq.MessageQueueErrorCode.QUEUE_EXISTS;
import static dev.lanner.msmq.MessageQueueErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.SHARING_VIOLATION;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_ACCESS_MODE;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueCriteria;
import dev.lanner.msmq.MessageQueueException;
import dev.lanner.msmq.QueueAccessMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApiQueuesTest extends ApiFixture {
    @Test
    void createsFindsAndDeletesQueues() {
        assertThat(queues.exists(".\\Private$\\ORDERS")).isTrue();
        assertThat(queues.exists(".\\orders")).isFalse();
        assertThat(orders.isTransactional()).isFalse();
        assertThat(ledger.isTransactional()).isTrue();
        assertThat(orders.getQueueName()).isEqualTo("private$\\orders");
        assertFails(() -> queues.create("orders"), QUEUE_EXISTS, "orders");

        queues.delete("orders");
        assertThat(queues.exists("orders")).isFalse();
        assertFails(() -> orders.send("a"), QUEUE_NOT_FOUND, "orders");
    }

    @Test
    void keepsAQueuesProperties() {
        MessageQueue shop = queues.create(".\\Shop");
        UUID category = UUID.randomUUID();
        assertThat(shop.getMaximumQueueSize()).isEqualTo(MessageQueue.INFINITE_QUEUE_SIZE);
        shop.setLabel("The shop");
        shop.setCategory(category);
        shop.setBasePriority(-5);
        shop.setUseJournalQueue(true);
        shop.setMaximumQueueSize(64);
        shop.setMaximumJournalSize(32);

        MessageQueue same = elsewhere("FormatName:" + shop.getFormatName());
        assertThat(same.getId()).isEqualTo(shop.getId());
        assertThat(same.getLabel()).isEqualTo("The shop");
        assertThat(same.getCategory()).isEqualTo(category);
        assertThat(same.getBasePriority()).isEqualTo(-5);
        assertThat(same.isUseJournalQueue()).isTrue();
        assertThat(same.getMaximumQueueSize()).isEqualTo(64);
        assertThat(same.getMaximumJournalSize()).isEqualTo(32);
        assertThat(admin.describe(QueueName.parse(".\\shop")).properties().quotaBytes())
                .isEqualTo(65_536);
    }

    @Test
    void searchesPublicQueuesAndListsPrivateOnes() {
        MessageQueue north = queues.create(".\\north");
        MessageQueue south = queues.create(".\\south");
        UUID category = UUID.randomUUID();
        north.setLabel("Depot");
        south.setLabel("Depot");
        orders.setLabel("Depot");
        south.setCategory(category);

        assertThat(names(queues.getPrivateQueuesByMachine(".")))
                .containsExactly("private$\\ledger", "private$\\orders");
        assertThat(names(queues.getPublicQueuesByLabel("Depot"))).containsExactly("north", "south");
        assertThat(names(queues.getPublicQueuesByCategory(category))).containsExactly("south");
        assertThat(names(queues.getPublicQueuesByMachine(north.getMachineName())))
                .hasSize(2);
        assertFails(() -> queues.getPublicQueuesByMachine("no-such-machine"), MACHINE_NOT_FOUND, "no-such-machine");

        var criteria = new MessageQueueCriteria();
        criteria.setCreatedBefore(north.getCreateTime());
        assertThat(names(queues.getPublicQueues(criteria))).contains("north");
        criteria.setCreatedAfter(south.getCreateTime().plusSeconds(1));
        assertThat(criteria.getCreatedBefore()).isEqualTo(criteria.getCreatedAfter());
        criteria.clearAll();
        criteria.setCreatedAfter(south.getCreateTime());
        assertThat(queues.getPublicQueues(criteria)).isEmpty();
    }

    @Test
    void badInputGivesMsmqsCodeAndNamesTheCause() {
        assertFails(() -> queues.open(".\\private$\\a+b"), ILLEGAL_QUEUE_PATH_NAME, "'+'");
        assertFails(() -> queues.open("FormatName:PUBLIC=nonsense"), ILLEGAL_FORMAT_NAME, "nonsense");
        assertFails(() -> queues.open(null), INVALID_PARAMETER, "path");
        assertFails(() -> new MessageQueue("orders", "http://localhost"), INVALID_PARAMETER, "lanner://");
        assertFails(() -> orders.send("a", "x".repeat(250)), LABEL_TOO_LONG, "249");
        assertFails(() -> orders.receive(Duration.ofMillis(-1)), INVALID_PARAMETER, "negative");
        assertFails(() -> orders.receiveById("it's"), INVALID_PARAMETER, "GUID");
        assertFails(() -> orders.setMaximumQueueSize(-1), ILLEGAL_PROPERTY_VALUE, "-1");
        assertFails(() -> MessagePriority.of(8), ILLEGAL_PROPERTY_VALUE, "8");
        assertFails(() -> new Message().setProperty("a b", 1), ILLEGAL_PROPERTY_VALUE, "a b");
        assertFails(() -> orders.getJournal().send("a"), UNSUPPORTED_FORMAT_NAME_OPERATION, "journal");
        assertFails(() -> ledger.send("a"), TRANSACTION_USAGE, "ledger");
        assertFails(() -> orders.send("a", SINGLE), TRANSACTION_USAGE, "orders");
        assertThat(orders.getMessageCount() + ledger.getMessageCount()).isZero();
    }

    @Test
    void aTimeoutHasMsmqsNumber() {
        assertThatThrownBy(() -> orders.receive(Duration.ofMillis(10)))
                .isInstanceOfSatisfying(
                        MessageQueueException.class,
                        failure -> assertThat(failure.getErrorCode()).isEqualTo(-1072824293));
        assertThat(orders.tryReceive(ZERO)).isEmpty();
    }

    @Test
    void theAccessModeLimitsAQueueObject() {
        MessageQueue peeker = queues.open("orders", QueueAccessMode.PEEK);
        MessageQueue sender = queues.open("orders", QueueAccessMode.SEND);
        sender.send("a");

        assertThat(text(peeker.peek())).isEqualTo("a");
        assertFails(() -> peeker.receive(ZERO), ACCESS_DENIED);
        assertFails(peeker::purge, ACCESS_DENIED);
        assertFails(() -> peeker.send("b"), ACCESS_DENIED);
        assertFails(() -> sender.peek(ZERO), ACCESS_DENIED);
        assertFails(() -> sender.setDenySharedReceive(true), UNSUPPORTED_ACCESS_MODE);
        assertThat(orders.purge()).isOne();
    }

    @Test
    void anExclusiveReceiverKeepsOthersOutUntilItCloses() {
        fill(orders, numbers(6));
        MessageQueue rival = elsewhere("orders");
        orders.setDenySharedReceive(true);
        rival.receive();
        assertFails(() -> orders.receive(ZERO), SHARING_VIOLATION);

        rival.close();
        assertThat(text(orders.receive())).isEqualTo("1");
        assertThat(text(orders.receiveById(orders.peek().getId()))).isEqualTo("2");
        assertFails(() -> rival.receive(ZERO), SHARING_VIOLATION);
        assertFails(() -> queues.open("orders").receive(ZERO), SHARING_VIOLATION);

        orders.close();
        assertThat(text(rival.receive(ZERO))).isEqualTo("3");
    }

    @Test
    void aForgottenExclusiveReceiverLetsGo() {
        fill(orders, "a", "b");
        receiveExclusivelyAndForget();
        await().until(() -> {
            System.gc();
            return catchThrowable(() -> orders.receive(ZERO)) == null;
        });
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void aQueueObjectForEachMessageSharesOneConsumer() {
        for (String text : numbers(12_000)) {
            Message message = new Message(text);
            message.setRecoverable(false);
            new MessageQueue("orders", url).send(message);
        }
        for (String text : numbers(12_000)) {
            assertThat(text(new MessageQueue("orders", url).receive(PATIENCE))).isEqualTo(text);
        }
        assertThat(consumers("orders"))
                .as("none if another test has just cleared the cache")
                .isLessThan(2);

        MessageQueue.clearConnectionCache();
        await().until(() -> consumers("orders") == 0);
        new MessageQueue("orders", url).send("again");
        assertThat(texts(orders)).containsExactly("again");
    }

    @Test
    void aNewQueueObjectReachesAQueueThatWasMadeAgain() {
        fill(orders, "old");
        orders.receive();
        queues.delete("orders");
        queues.create("orders").send("new");

        assertThat(text(queues.open("orders").receive(ZERO))).isEqualTo("new");
    }

    @Test
    void closingEndsOnlyThatObjectsWaits() throws Exception {
        MessageQueue other = queues.open("orders");
        Future<Message> receive = waiting(orders::receive);
        Future<Message> peek = waiting(orders::peek);
        Future<Message> unaffected = waiting(other::receive);

        orders.close();
        assertFails(receive, OPERATION_CANCELED);
        assertFails(peek, OPERATION_CANCELED);
        orders.send("a");
        assertThat(text(result(unaffected))).isEqualTo("a");
    }

    @Test
    void closingTheQueuesEndsAWaitAndAllUse() {
        Future<Message> receive = waiting(orders::receive);
        queues.close();

        assertFails(receive, OPERATION_CANCELED);
        assertFails(() -> orders.send("a"), INVALID_HANDLE, "closed");
    }

    @Test
    void aRefusedExpressSendShowsOnItsOwnQueue() {
        MessageQueue other = queues.create("other");
        orders.getDefaultPropertiesToSend().setRecoverable(false);
        orders.send("accepted");
        admin.delete(QueueName.parse("orders"));
        orders.send("refused later");

        other.send("fine");
        other.close();
        assertFails(orders::close, QUEUE_NOT_FOUND, "earlier");
    }

    @Test
    void manyThreadsShareOneQueueObject() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(8);
        closeLater(threads::shutdownNow);
        List<String> received = new CopyOnWriteArrayList<>();
        List<Callable<Object>> work = new ArrayList<>();
        for (int thread = 0; thread < 4; thread++) {
            int first = thread * 250;
            work.add(
                    Executors.callable(() -> IntStream.range(first, first + 250).forEach(n -> orders.send("" + n))));
            work.add(Executors.callable(
                    () -> IntStream.range(0, 250).forEach(n -> received.add(text(orders.receive(PATIENCE))))));
        }
        for (Future<Object> done : threads.invokeAll(work)) {
            done.get();
        }
        assertThat(received).containsExactlyInAnyOrder(numbers(1000));
    }

    @Test
    void aProgramFindsLannerUrlAndLosesNoExpressSendByExiting() throws Exception {
        String address = "lanner://127.0.0.1:"
                + closeLater(QueueManager.inMemory()).listen(0).getPort();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var builder = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Ported.class.getName());
        builder.environment().put("LANNER_URL", address);
        Process program = builder.redirectErrorStream(true).start();
        closeLater(program::destroyForcibly);

        assertThat(program.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(program.exitValue())
                .as(new String(program.getInputStream().readAllBytes(), UTF_8))
                .isZero();
        assertThat(new MessageQueue("ported", address).getMessageCount()).isEqualTo(Ported.MESSAGES);
    }

    /** Closes nothing. */
    static final class Ported {
        static final int MESSAGES = 30_000;

        public static void main(String[] args) {
            MessageQueue queue =
                    MessageQueue.exists("ported") ? new MessageQueue("ported") : MessageQueue.create("ported");
            queue.getDefaultPropertiesToSend().setRecoverable(false);
            for (int sent = 0; sent < MESSAGES; sent++) {
                queue.send("a");
            }
        }
    }

    private void receiveExclusivelyAndForget() {
        MessageQueue queue = queues.open("orders");
        queue.setDenySharedReceive(true);
        queue.receive();
    }

    private static List<String> names(List<MessageQueue> found) {
        return found.stream().map(MessageQueue::getQueueName).toList();
    }
}
