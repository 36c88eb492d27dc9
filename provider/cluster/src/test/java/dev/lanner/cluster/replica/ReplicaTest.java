package dev.lanner.cluster.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.MemoryDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A leader's storage and a follower, with a list for the cluster's log. */
class ReplicaTest {
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final MemoryDisk followersDisk = founded();
    private final Replica leader = open(founded());
    private Replica follower = open(followersDisk);
    private long index;
    private boolean losesNextEntry;

    @AfterEach
    void close() {
        leader.close();
        follower.close();
        assertThat(failures).isEmpty();
    }

    @Test
    void followerThatRestartsKeepsTheBodiesOfAnOpenTransaction() {
        ReplicatedStorage storage = begin();
        long body = stage(storage);

        follower.close();
        follower = open(followersDisk);
        storage.append(List.of(
                new Change.AddEntry(new Entry(storage.newId(), 1, 1, new long[] {body}, 3, 0, 1, 0, new byte[0]))));
        storage.flush();
        begin();

        assertThat(bodyAtFollower(body)).containsExactly(1, 2, 3);
    }

    @Test
    void nextRunFreesWhatTheLastHadStaged() {
        long body = stage(begin());
        assertThat(bodyAtFollower(body)).isNotNull();

        begin();

        assertThat(bodyAtFollower(body)).isNull();
    }

    @Test
    void replacedEngineChangesNothing() {
        ReplicatedStorage replaced = begin();
        begin();
        Bookmark before = follower.applied();

        assertThatThrownBy(() -> stage(replaced)).hasMessageContaining("no longer leads");
        assertThat(follower.applied()).isEqualTo(before);
    }

    @Test
    void batchThatFollowsALostOneIsLeftOut() {
        ReplicatedStorage storage = begin();
        Bookmark before = follower.applied();
        losesNextEntry = true;
        assertThatThrownBy(() -> stage(storage)).hasMessageContaining("no longer leads");

        assertThatThrownBy(() -> stage(storage)).hasMessageContaining("no longer leads");
        assertThat(follower.applied()).isEqualTo(before);
    }

    @Test
    void storeThatHasFailedTakesNoLaterRun() {
        begin();
        Bookmark flushed = follower.flushed();
        follower.local().store.abandon();

        for (int run = 0; run < 3; run++) {
            assertThat(follower.apply(ByteBuffer.allocate(0), 1, ++index, false))
                    .isFalse();
        }
        follower.close();
        follower = open(followersDisk);

        assertThat(follower.applied()).isEqualTo(flushed);
        assertThat(failures).isNotEmpty();
        failures.clear();
    }

    @Test
    void copyIsBrokenOffAtOnceWhenItsStoreClosesAsItDoesForANewRun() {
        var source = new SnapshotSource(follower);
        follower.close();

        assertThatThrownBy(() -> source.piece("newcomer", 0))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("broken off");
        follower = open(followersDisk);
    }

    private ReplicatedStorage begin() {
        return new ReplicatedStorage(leader, this::commit, null, () -> {});
    }

    private CompletableFuture<Long> commit(ByteBuffer entry) {
        boolean lost = losesNextEntry;
        losesNextEntry = false;
        index++;
        return !lost && follower.apply(entry, 1, index, false) && leader.apply(entry, 1, index, true)
                ? CompletableFuture.completedFuture(index)
                : CompletableFuture.failedFuture(new IOException("not taken"));
    }

    private static long stage(ReplicatedStorage storage) {
        long id = storage.newId();
        storage.append(List.of(new Change.AddBody(id, new byte[] {1, 2, 3})));
        storage.flush();
        return id;
    }

    private byte[] bodyAtFollower(long id) {
        var answer = new CompletableFuture<byte[]>();
        follower.local().read(new Query.Body(id), found -> answer.complete(found.bytes()));
        return answer.join();
    }

    private Replica open(MemoryDisk disk) {
        return new Replica(disk, StoreOptions.SMALL, failures::add);
    }

    private static MemoryDisk founded() {
        var disk = new MemoryDisk();
        Replica.found(disk, StoreOptions.SMALL);
        return disk;
    }
}
