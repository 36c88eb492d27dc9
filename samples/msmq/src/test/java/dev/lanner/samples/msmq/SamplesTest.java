package dev.lanner.samples.msmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.MessageQueues;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SamplesTest {
    private interface Sample {
        void run(String[] args) throws Exception;
    }

    @BeforeAll
    static void openNoWindows() {
        System.setProperty("java.awt.headless", "true");
    }

    @Test
    void objectAndImageArriveWhole() throws Exception {
        assertPrints(Bodies::main, """
                MessageQueue: Order[number=7, items=[tea, scone]]
                MessageQueue: 64 x 48 image, #FF8800 in the middle
                JMS: Order[number=7, items=[tea, scone]]
                JMS: 64 x 48 image, #FF8800 in the middle""");
    }

    @Test
    void senderHearsOfAReceiveAndOfATimeout() throws Exception {
        assertPrints(Receipts::main, """
                MessageQueue: tea RECEIVE
                MessageQueue: ice RECEIVE_TIMEOUT
                MessageQueue: dead letter ice
                JMS: tea RECEIVED
                JMS: ice EXPIRED
                JMS: dead letter ice""");
    }

    @Test
    void ordersAreToldApartByTheirTransactions() throws Exception {
        assertPrints(Transactions::main, """
                MessageQueue: [tea, scone, jam]
                MessageQueue: [coffee]
                JMS: [tea, scone, jam]
                JMS: [coffee]""");
    }

    @Test
    void cursorTakesFromTheMiddle() throws Exception {
        assertPrints(Cursors::main, """
                MessageQueue: took Lima
                JMS: took Pune
                Left: [Oslo, Kobe]""");
    }

    @Test
    void failingPaymentIsSetAsideAndPaidLater() throws Exception {
        assertPrints(Poison::main, """
                MessageQueue: cannot pay Al
                MessageQueue: cannot pay Al
                MessageQueue: paid Bo
                MessageQueue: paid Al
                JMS: cannot pay Al
                JMS: cannot pay Al
                JMS: paid Bo
                JMS: paid Al""");
    }

    @Test
    void resultsOfAllSlicesAreGathered() throws Exception {
        assertPrints(Workers::main, """
                MessageQueue: 1229 primes below 10000
                JMS: 669 primes below 5000""");
    }

    @Test
    void eachWindowShowsWhatWasDrawnInTheOther() throws Exception {
        assertPrints(Drawing::main, """
                JMS: shows [10 10 90 40]
                MessageQueue: shows [10 10 90 40, 90 40 10 70]""");
    }

    /** Both by itself and against a server, which it must leave with no queue of its own. */
    private static void assertPrints(Sample sample, String expected) throws Exception {
        List<String> lines = expected.lines().toList();
        assertThat(printedBy(sample)).isEqualTo(lines);
        try (var manager = QueueManager.inMemory()) {
            String url = "lanner://localhost:" + manager.listen(0).getPort();
            assertThat(printedBy(sample, url)).isEqualTo(lines);
            try (var queues = new MessageQueues(url)) {
                assertThat(queues.getPrivateQueues()).isEmpty();
            }
        }
    }

    private static List<String> printedBy(Sample sample, String... args) throws Exception {
        var printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            sample.run(args);
        } finally {
            System.setOut(console);
        }
        return printed.toString(UTF_8).lines().toList();
    }
}
