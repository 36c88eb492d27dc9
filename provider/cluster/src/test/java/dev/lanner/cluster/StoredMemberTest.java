package dev.lanner.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.link.ClusterKey;
import dev.lanner.cluster.raft.LogFolder;
import dev.lanner.cluster.raft.RaftNode;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.cluster.replica.ReplicatedStorage;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a member's folder of format 1, whose one message is in Ratis's log and not yet in the store. It is a founder's, so
 * it elects itself and needs no port. The file is never written again: a later format adds one of its own, with
 * {@code -Dnew-fixture=FILE}.
 */
class StoredMemberTest {
    private static final MemberList MEMBERS = MemberList.parse("a=127.0.0.1:1,b=127.0.0.1:2,c=127.0.0.1:3");
    private static final MemberFile FILE =
            new MemberFile(new UUID(1, 2), "a~3", MemberFile.Standing.FOUNDING, "hq", MEMBERS, MEMBERS);
    private static final long SHELF = 7;

    @TempDir
    Path scratch;

    @Test
    void folderOfFormatOneOpensWithWhatOnlyItsLogHas() throws Exception {
        Path data = scratch.resolve("data");
        try (FileSystem zip = FileSystems.newFileSystem(
                Path.of(StoredMemberTest.class.getResource("member-1.zip").toURI()))) {
            copy(zip.getPath("/"), data);
        }
        assertThat(new MemberFolder(data).file()).isEqualTo(FILE);

        lead(data, storage -> {
            var page = new CompletableFuture<List<Entry>>();
            var body = new CompletableFuture<Query.Content>();
            storage.read(new Query.Entries(SHELF, 0, 10), 0, page::complete);
            assertThat(page).succeedsWithin(Members.PATIENCE);
            assertThat(page.join()).hasSize(1);
            storage.read(new Query.Body(page.join().get(0).bodies()[0]), 0, body::complete);
            assertThat(body.thenApply(content -> new String(content.bytes(), UTF_8)))
                    .succeedsWithin(Members.PATIENCE)
                    .isEqualTo("confirmed");
        });
    }

    @Test
    @EnabledIfSystemProperty(named = "new-fixture", matches = ".+")
    void writesAFixtureWhoseStoreIsBehindItsLog() throws IOException {
        Path data = scratch.resolve("data");
        Replica.found(new FileDisk(data), StoreOptions.SMALL);
        try (FileSystem zip =
                FileSystems.newFileSystem(Path.of(System.getProperty("new-fixture")), Map.of("create", true))) {
            copy(data, zip.getPath("/"));
            new MemberFolder(data).save(FILE);
            lead(data, storage -> {
                byte[] bytes = "confirmed".getBytes(UTF_8);
                long[] body = {storage.newId()};
                storage.append(List.of(
                        new Change.AddBody(body[0], bytes),
                        new Change.AddEntry(
                                new Entry(storage.newId(), SHELF, 1, body, bytes.length, 0, 1, 0, new byte[0]))));
                storage.flush();
            });
            copy(data.resolve(Disk.CLUSTER), zip.getPath(Disk.CLUSTER));
        }
    }

    private void lead(Path data, Consumer<ReplicatedStorage> work) throws IOException {
        var self = new Voter(FILE.id(), MEMBERS.addresses().get("a"));
        LogFolder log = new MemberFolder(data).log(FILE);
        try (var calls = new Calls(self.address(), new ClusterKey(scratch.resolve("cluster.pem")));
                var replica = new Replica(new FileDisk(data), StoreOptions.SMALL, failure -> {});
                RaftNode node = RaftNode.start(
                        new RaftNode.Parts(self, FILE.cluster(), true, log, replica, calls, new Deaf(), 1024))) {
            await().atMost(Members.PATIENCE).until(() -> node.termAsLeader() != 0);
            work.accept(new ReplicatedStorage(replica, node, null, () -> {}));
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (file.endsWith("lanner-owner") || file.endsWith("in_use.lock")) {
                    continue; // They name this machine.
                }
                Path target = to.resolve(from.relativize(file).toString());
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }

    private static final class Deaf implements RaftNode.Listener {
        @Override
        public void changed() {}

        @Override
        public void needsCopy() {}

        @Override
        public void failed(Throwable cause) {}
    }
}
