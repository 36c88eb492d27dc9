package dev.lanner.samples.msmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionType;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.format.FormattedBody;
import dev.lanner.msmq.format.XmlMessageFormatter;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Runs the {@code MessageQueue} snippets of the pages under docs. */
class ManualTest {
    /** A program of its own, because the static methods take their URL from the environment. */
    static final class FirstOrder {
        private FirstOrder() {}

        public static void main(String[] args) {
            String path = ".\\private$\\orders";
            MessageQueue orders = MessageQueue.exists(path) ? new MessageQueue(path) : MessageQueue.create(path);
            orders.send("Two teas", "Order 7");
            String order = orders.receive(Duration.ofSeconds(5)).getBody(String.class);

            System.out.println(order);
        }
    }

    @Test
    void theStaticMethodsFindTheQueueManagerOfTheEnvironment() throws Exception {
        try (var manager = QueueManager.inMemory()) {
            var program = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            FirstOrder.class.getName())
                    .redirectErrorStream(true);
            program.environment().keySet().removeIf(name -> name.startsWith("LANNER_"));
            program.environment()
                    .put("LANNER_URL", "lanner://localhost:" + manager.listen(0).getPort());

            Process process = program.start();
            try {
                assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                        .endsWith("Two teas");
                assertThat(process.waitFor()).isZero();
            } finally {
                process.destroyForcibly();
            }
        }
    }

    @Test
    void aTransactionTurnsAnOrderIntoAnInvoice() {
        try (var queues = new MessageQueues("lanner:memory:manual")) {
            MessageQueue orders = queues.create("orders", true);
            MessageQueue invoices = queues.create("invoices", true);
            orders.send("Two teas", MessageQueueTransactionType.SINGLE);

            try (var transaction = new MessageQueueTransaction()) {
                transaction.begin();
                Message order = orders.receive(transaction);
                invoices.send(invoiceFor(order), transaction);
                transaction.commit();
            }

            assertThat(orders.getAllMessages()).isEmpty();
            assertThat(invoices.receive(Duration.ZERO).getBody(String.class)).isEqualTo("For Two teas");
        }
    }

    @Test
    void aFormatterReadsWhatItWrote() {
        record Parcel(int weight, String city) {}

        var formatter = new XmlMessageFormatter(Parcel.class).withPascalCase();
        FormattedBody body = formatter.write(new Parcel(12, "Oslo"));
        Parcel parcel = formatter.read(body, Parcel.class);
        Object any = formatter.read(body, Object.class); // Whichever target type it is.

        assertThat(parcel).isEqualTo(new Parcel(12, "Oslo")).isEqualTo(any);
    }

    private static String invoiceFor(Message order) {
        return "For " + order.getBody(String.class);
    }
}
