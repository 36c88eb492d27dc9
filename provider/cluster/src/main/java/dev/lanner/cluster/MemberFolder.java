package dev.lanner.cluster;

import dev.lanner.cluster.raft.LogFolder;
import dev.lanner.cluster.replica.IncomingStore;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A member's data folder: the store, and beside it the folder {@code lanner-cluster}. Any thread may ask. */
final class MemberFolder {
    final Path data;
    final IncomingStore incoming;

    private final Path home;
    private volatile @Nullable MemberFile file;

    /** Refuses the folder of a server that runs, and finishes an exchange of stores that a crash has cut short. */
    MemberFolder(Path data) throws IOException {
        this.data = data.toAbsolutePath().normalize();
        home = this.data.resolve(Disk.CLUSTER);
        incoming = new IncomingStore(this.data, home);
        try (Closeable lock = new FileDisk(data).lock()) {
            file = MemberFile.read(home);
            incoming.dropUnfinished();
            incoming.moveIn();
        }
    }

    /** Null until this server has founded or joined a cluster. */
    @Nullable
    MemberFile file() {
        return file;
    }

    void save(MemberFile changed) throws IOException {
        if (!changed.equals(file)) {
            changed.write(home);
            file = changed;
        }
    }

    boolean hasStore() {
        return QueueManager.hasStore(data);
    }

    LogFolder log(MemberFile own) {
        return new LogFolder(home, own.cluster());
    }
}
