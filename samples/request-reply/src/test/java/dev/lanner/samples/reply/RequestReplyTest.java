package dev.lanner.samples.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.QueueManager;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class RequestReplyTest {
    @Test
    void printsTheReplyToEachRequest() throws Exception {
        var printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (var manager = QueueManager.inMemory()) {
            RequestReply.main(
                    new String[] {"lanner://localhost:" + manager.listen(0).getPort() + "?createQueues=true"});
        } finally {
            System.setOut(console);
        }
        assertThat(printed.toString(UTF_8).lines())
                .containsExactly("tea: 3.20", "coffee: 4.10", "cocoa: not sold here");
    }
}
