package dev.lanner.samples.topic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.QueueManager;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class PricesTest {
    @Test
    void displaySeesLaterBargainsAndAuditSeesAll() throws Exception {
        var printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (var manager = QueueManager.inMemory()) {
            Prices.main(new String[] {"lanner://localhost:" + manager.listen(0).getPort() + "?createQueues=true"});
        } finally {
            System.setOut(console);
        }
        assertThat(printed.toString(UTF_8).lines())
                .containsExactly("display: tea 320", "audit: water 100", "audit: tea 320", "audit: coffee 410");
    }
}
