package dev.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ClusterChange.Kind;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MembershipTest {
    private static final int MEBIBYTE = 1024 * 1024;

    @TempDir
    Path folder;

    @Test
    void addedMemberCanLeadAndRemovedOneEnds() throws Exception {
        try (var members = new Members(folder);
                JMSContext context = members.start("abc").factory().createContext()) {
            context.createProducer().send(context.createQueue("orders"), "before");

            members.start("d", members.list("abcd"), members.data("d"));
            members.change(Kind.ADD, members.list("d"));
            members.makeLeader("d", "abcd");
            assertThatThrownBy(() -> members.change(Kind.REMOVE, "d")).hasMessageContaining("transfer' first");
            members.change(Kind.REMOVE, "a");
            members.awaitInStep("bcd");

            assertThat(members.refusals.get("a"))
                    .succeedsWithin(Members.PATIENCE)
                    .asString()
                    .contains("has been removed");
            members.stop("b");
            members.start("b"); // With the list that it had.
            members.awaitInStep("bcd");
            assertThat(context.createConsumer(context.createQueue("orders")).receiveBody(String.class, 60_000))
                    .isEqualTo("before");
        }
    }

    @Test
    void memberThatTheLogNoLongerReachesCopiesTheStore() {
        try (var members = new Members(folder)) {
            LannerConnectionFactory factory = members.start("abc").factory();
            members.makeLeader("a", "abc");
            members.stop("c");
            try (JMSContext context = factory.createContext()) {
                var queue = context.createQueue("bulk");
                context.createProducer().send(context.createQueue("kept"), "while it was away");
                for (int i = 0; i < 24; i++) {
                    context.createProducer().send(queue, new byte[MEBIBYTE]);
                }
            }
            try (var client = members.connect()) {
                client.admin().purge(QueueName.parse("bulk"));
            }
            await().atMost(Members.PATIENCE)
                    .until(() -> Math.max(logBytes(members.data("a")), logBytes(members.data("b"))) < 12L * MEBIBYTE);

            members.stop("b"); // So that nothing moves until the copy is done.
            members.start("c").connect().close();
            members.start("b").makeLeader("c", "abc");

            try (JMSContext context = factory.createContext()) {
                JMSConsumer consumer = context.createConsumer(context.createQueue("kept"));
                assertThat(consumer.receiveBody(String.class, 60_000)).isEqualTo("while it was away");
            }
        }
    }

    private static long logBytes(Path data) throws IOException {
        try (Stream<Path> files = Files.walk(data.resolve("lanner-cluster"))) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        } catch (UncheckedIOException trimmedMeanwhile) {
            return Long.MAX_VALUE;
        }
    }
}
