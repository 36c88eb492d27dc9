package dev.lanner.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A long message whose first part is sound, and whose last has been damaged on disk. */
class DamagedPartTest {
    private static final String MARK = "the place of the damage";

    @TempDir
    Path folder;

    @BeforeEach
    void sendAndDamage() throws IOException {
        try (var factory = factory();
                var context = factory.createContext()) {
            for (String text : List.of("before", "x".repeat(600_000) + MARK, "after")) {
                context.createProducer().send(context.createQueue("q"), text);
            }
        }
        try (var journals = Files.newDirectoryStream(folder, "*.journal")) {
            for (Path journal : journals) {
                Files.writeString(
                        journal,
                        Files.readString(journal, ISO_8859_1).replace(MARK, MARK.replace('t', 'T')),
                        ISO_8859_1);
            }
        }
    }

    @Test
    void browserSeesTheMessagesAroundIt() throws Exception {
        try (var factory = factory();
                var context = factory.createContext()) {
            Enumeration<?> messages =
                    context.createBrowser(context.createQueue("q")).getEnumeration();
            List<String> texts = new ArrayList<>();
            while (messages.hasMoreElements()) {
                texts.add(((Message) messages.nextElement()).getBody(String.class));
            }
            assertThat(texts).containsExactly("before", "after");
        }
    }

    @Test
    void consumerIsToldOnceAndThenGetsPastIt() {
        try (var factory = factory();
                var context = factory.createContext()) {
            var consumer = context.createConsumer(context.createQueue("q"));
            assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("before");
            assertThatThrownBy(consumer::receiveNoWait).hasMessageContaining("damaged");
            assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("after");
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    private LannerConnectionFactory factory() {
        return new LannerConnectionFactory("lanner:embedded:" + folder + "?createQueues=true");
    }
}
