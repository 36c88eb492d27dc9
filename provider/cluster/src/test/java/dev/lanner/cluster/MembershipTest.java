package dev.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.link.ClusterKey;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ClusterChange.Kind;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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

    @Test
    void applicantThatVanishesFromABusyClusterKeepsNoOtherOut() throws Exception {
        try (var members = new Members(folder);
                JMSContext context = members.start("abc").factory().createContext()) {
            String leader = members.awaitInStep("abc").get(0);
            members.change(Kind.ADD, members.list("d"));
            MemberList list = MemberList.parse(members.list("abcd"));
            var ended = new CompletableFuture<Boolean>();
            var traffic = CompletableFuture.runAsync(() -> {
                while (!ended.copy()
                        .completeOnTimeout(false, 50, TimeUnit.MILLISECONDS)
                        .join()) {
                    context.createProducer().send(context.createQueue("orders"), "busy");
                }
            });
            try (var calls = new Calls(list.addressOf("d"), new ClusterKey(folder.resolve("cluster.pem")))) {
                Encoder request = MemberFile.read(members.data(leader).resolve("lanner-cluster"))
                        .request();
                Voter.fresh("d", list.addressOf("d")).write(request);
                calls.call(list.addressOf(leader), Ask.ADMISSION, request.toBytes());

                members.start("d", members.list("abcd"), members.data("d"));
                assertThat(members.awaitInStep("abcd")).contains("d");
            } finally {
                ended.complete(true);
                traffic.join();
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
